import type { FilteredMetadata, LobbyAPI, PlayerID } from 'boardgame.io';
import { winnersOf, type Outcome } from '../../../games/traits';
import { MOVES_BETWEEN_OFFERS } from '../../../protocol/permissions';
import type { Offer, OfferKind, Seat, Table } from '../../../protocol/table';
import type { Listing } from '../../directory';
import { clockOf } from './clock';
import { seatsToMove, sidesIn, statusOf, type Match } from './model';

// What everybody may know of a match, in each of the shapes that it is asked for.

export interface Presence {
  /** For each connected seat, since when it has been so without a break. */
  seats: Map<PlayerID, number>;
  spectators: number;
}

/** A game may end with any value at all. */
function outcomeOf({ step }: Match): Outcome | undefined {
  const { gameover } = step.state.ctx;
  return gameover?.winner !== undefined || gameover?.draw ? gameover : undefined;
}

export function seriesOf(match: Match): number[] {
  const outcome = outcomeOf(match);
  return sidesIn(match).map((seats, side) => {
    const before = match.header.series[side];
    if (!outcome || outcome.reason === 'aborted') return before;
    if ('draw' in outcome && outcome.draw) return before + 0.5;
    return before + Number(winnersOf(outcome).some((winner) => seats.includes(winner)));
  });
}

/** Absence counts only while an opponent is there to wait, so dropping everybody costs nobody. */
function goneSince(match: Match, seat: PlayerID, presence: Presence): number | undefined {
  const { startedAt = 0, seats } = match.header;
  const partners = sidesIn(match).find((side) => side.includes(seat)) ?? [];
  const waiting = [...presence.seats].filter(([id]) => !partners.includes(id));
  if (statusOf(match) !== 'playing' || waiting.length === 0) return undefined;
  const waitingSince = Math.min(...waiting.map(([, since]) => since));
  return Math.max(seats[Number(seat)].leftAt ?? 0, startedAt, waitingSince);
}

function seatsOf(match: Match, presence: Presence): Seat[] {
  return Object.entries(match.header.seats).map(([id, { name, bot }]) => {
    const connected = bot !== undefined || presence.seats.has(id);
    const gone = connected ? undefined : goneSince(match, id, presence);
    return { id, name, bot, connected, goneSince: gone };
  });
}

function standingOffer({ header, step }: Match): Offer | undefined {
  if (header.offer?.stateID !== step.state._stateID) return undefined;
  const { stateID: _stateID, ...offer } = header.offer;
  return offer;
}

export function tableOf(match: Match, presence: Presence): Table {
  const { game, header, step } = match;
  const offeredLately = (wanted: OfferKind) =>
    header.lastOffers
      .filter(({ kind }) => kind === wanted)
      .filter(({ stateID }) => step.state._stateID < stateID + MOVES_BETWEEN_OFFERS)
      .map(({ side }) => side);
  return {
    matchID: header.matchID,
    gameName: header.gameName,
    unlisted: header.unlisted,
    status: statusOf(match),
    seats: seatsOf(match, presence),
    sides: sidesIn(match),
    spectators: presence.spectators,
    toMove: seatsToMove(match),
    moved: step.moved,
    takebacks: game.table.takebacks ?? false,
    offeredLately: { draw: offeredLately('draw'), takeback: offeredLately('takeback') },
    series: seriesOf(match),
    botLevels: game.botLevels,
    clock: clockOf(match),
    // What comes and goes is last: a delta can only append a key, or else replaces the whole.
    maker: header.maker,
    gameover: outcomeOf(match),
    offer: standingOffer(match),
    rematch: header.rematch,
  };
}

/** boardgame.io's `matchData`, where `isConnected` is missing until a player has first been. */
export function playersOf({ header }: Match, presence: Presence): FilteredMetadata {
  return header.seats.map(({ name, data, bot, leftAt }, id) => {
    const connected = bot !== undefined || presence.seats.has(`${id}`);
    const isConnected = connected || (leftAt === undefined ? undefined : false);
    return { id, name, data, isConnected };
  });
}

export function lobbyMatchOf(match: Match, presence: Presence): LobbyAPI.Match {
  const { matchID, gameName, unlisted, setupData, createdAt, nextMatchID } = match.header;
  return {
    gameName,
    unlisted,
    players: playersOf(match, presence),
    createdAt,
    updatedAt: match.step.at,
    setupData,
    gameover: match.step.state.ctx.gameover,
    nextMatchID,
    matchID,
  };
}

export function isOpenTable(match: Match, presence: Presence): boolean {
  const { unlisted, maker } = match.header;
  const makerPresent = maker !== undefined && presence.seats.has(maker);
  return !unlisted && makerPresent && statusOf(match) === 'waiting';
}

export function listingOf(match: Match, presence: Presence): Listing {
  const listing = { match: lobbyMatchOf(match, presence) };
  if (!isOpenTable(match, presence)) return listing;
  const { matchID, gameName, seats, maker, setupData, clock } = match.header;
  const makerName = seats[Number(maker)].name ?? '';
  const seatsFree = seats.filter(({ name }) => name === undefined).length;
  const numPlayers = seats.length;
  return {
    ...listing,
    open: { matchID, gameName, makerName, seatsFree, numPlayers, setupData, clock },
  };
}
