// What everybody may know of a match, in each shape that is asked for: the `Table`, boardgame.io's
// list of players, the Lobby API's match, and an open table.

import type { FilteredMetadata, LobbyAPI, PlayerID } from 'boardgame.io';
import { POINTS, readOutcome, resultFor } from '../../../../games/outcome';
import { seatsToMove, winnersOf, type ActionName, type Outcome } from '../../../../games/traits';
import {
  isSideOut,
  outOf,
  type OpenTable,
  type Seat,
  type Table,
} from '../../../../protocol/table';
import { shownBotFault } from './bots';
import { clockOf } from './clock';
import {
  begunSides,
  seatingOf,
  sidesIn,
  standingOf,
  statusOf,
  type MatchState,
  type PresenceSnapshot,
} from './model';
import { closedOfferOf, offeredLately, standingOffer } from './offers';
import { eventOf } from './views';

/**
 * The table's `gameover`. A `winner` that is no seat, such as a colour, is passed on as it is. A seat
 * that is out is no winner, even if the game names it.
 */
function gameoverOf({ game, header, step }: MatchState): Outcome | undefined {
  const { G, ctx } = step.state;
  const outcome = readOutcome(ctx, game, G);
  if (!outcome)
    return ctx.gameover?.winner === undefined ? undefined : { ...ctx.gameover, winners: [] };
  const losers = winnersOf(outcome).filter((seat) => outOf(header, seat));
  if (losers.length === 0) return outcome;
  const winners = winnersOf(outcome).filter((seat) => !losers.includes(seat));
  return { ...outcome, winner: winners[0], winners, losers };
}

/** Each side's points over this match and those before it. A side that is out scores nothing. */
export function seriesOf(match: MatchState): number[] {
  const outcome = readOutcome(match.step.state.ctx, match.game, match.step.state.G);
  return sidesIn(match).map((seats, side) => {
    const before = match.header.series[side];
    if (!outcome || isSideOut(seatingOf(match), side)) return before;
    return before + Math.max(...seats.map((seat) => POINTS[resultFor(outcome, seat)]));
  });
}

/**
 * Since when an opponent has been waiting for this absent seat. Absence counts only while an
 * opponent is connected, so a deploy that drops every socket hands nobody a claim.
 */
function goneSince(
  match: MatchState,
  seat: PlayerID,
  presence: PresenceSnapshot,
): number | undefined {
  const { startedAt = 0, seats } = match.header;
  const partners = sidesIn(match).find((side) => side.includes(seat)) ?? [];
  const waiting = [...presence.seats].filter(([id]) => !partners.includes(id));
  if (statusOf(match) !== 'playing' || waiting.length === 0) return undefined;
  const waitingSince = Math.min(...waiting.map(([, since]) => since));
  return Math.max(seats[Number(seat)].leftAt ?? 0, startedAt, waitingSince);
}

function seatsOf(match: MatchState, presence: PresenceSnapshot): Seat[] {
  return match.header.seats.map(({ name, bot }, seat) => {
    const id = `${seat}`;
    const connected = bot !== undefined || presence.seats.has(id);
    const gone = connected ? undefined : goneSince(match, id, presence);
    return { id, name, bot, connected, goneSince: gone };
  });
}

function deriveTable(match: MatchState, presence: PresenceSnapshot): Table {
  const { game, header, step } = match;
  const { takebacks } = game.table;
  const isAllowed = (action: ActionName) => header.actions?.includes(action) ?? true;
  const actions = game.table.actions?.filter(isAllowed) ?? header.actions;
  const { standIn, by } = step.link;
  const toMove = seatsToMove(step.state.ctx);
  const { awaited, eliminated } = standingOf(match);
  return {
    matchID: header.matchID,
    gameName: header.gameName,
    unlisted: header.unlisted,
    status: statusOf(match),
    seats: seatsOf(match, presence),
    sides: sidesIn(match),
    spectators: presence.spectators,
    toMove,
    moved: step.moved,
    begun: begunSides(match),
    takebacks:
      isAllowed('takeback') && Boolean(takebacks || game.table.actions?.includes('takeback')),
    offeredLately: {
      draw: offeredLately(match, 'draw'),
      takeback: offeredLately(match, 'takeback'),
    },
    series: seriesOf(match),
    botLevels: game.botLevels,
    clock: clockOf(match),
    actions,
    fallbacks: game.fallbacks,
    skipsLeavers: game.skipsLeavers,
    firstMatchID: header.firstMatchID,
    arranged: header.tag === undefined ? undefined : true,
    refereed: header.refereed,
    // Fields that come and go are last. A delta can only append a key; otherwise it resends all.
    maker: header.refereed ? undefined : header.maker,
    clockWaits: header.clockWaits,
    gameover: gameoverOf(match),
    offer: standingOffer(match),
    closedOffer: closedOfferOf(match),
    rematch: header.rematch,
    former: header.former,
    botFault: shownBotFault(match),
    out: header.out,
    timedOut: standIn && !outOf(header, by!) ? by : undefined,
    missed: step.missed?.length ? step.missed : undefined,
    eliminated,
    awaited: awaited.length < toMove.length ? awaited : undefined,
    movedSeats: header.movedSeats,
    event: eventOf(game, step, null),
  };
}

/** A cache, since a move needs the table from before it, which the move before has worked out. */
const tables = new WeakMap<MatchState, { presence: PresenceSnapshot; table: Table }>();

export function tableOf(match: MatchState, presence: PresenceSnapshot): Table {
  const known = tables.get(match);
  if (known?.presence === presence) return known.table;
  const table = deriveTable(match, presence);
  tables.set(match, { presence, table });
  return table;
}

/** boardgame.io's `matchData`, where `isConnected` is missing until a player first connects. */
export function playersOf({ header }: MatchState, presence: PresenceSnapshot): FilteredMetadata {
  return header.seats.map(({ name, data, bot, leftAt }, id) => {
    const connected = bot !== undefined || presence.seats.has(`${id}`);
    const isConnected = connected || (leftAt === undefined ? undefined : false);
    return { id, name, data, isConnected };
  });
}

export function lobbyMatchOf(match: MatchState, presence: PresenceSnapshot): LobbyAPI.Match {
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

/** Nothing unless the match is listed and waits for a player, with its maker connected. */
export function openTableOf(match: MatchState, presence: PresenceSnapshot): OpenTable | undefined {
  const { matchID, gameName, unlisted, seats, maker, setupData, clock } = match.header;
  const makerPresent = maker !== undefined && presence.seats.has(maker);
  if (unlisted || !makerPresent || statusOf(match) !== 'waiting') return undefined;
  const makerName = seats[Number(maker)].name ?? '';
  const seatsFree = seats.filter(({ name }) => name === undefined).length;
  return { matchID, gameName, makerName, seatsFree, numPlayers: seats.length, setupData, clock };
}
