// Offers of a draw or a takeback: making, answering and withdrawing one, and how long it stands.

import type { PlayerID } from 'boardgame.io';
import { CLAIM_AFTER_MS, MOVES_BETWEEN_OFFERS, peopleOf } from '../../../../protocol/permissions';
import {
  isPlaying,
  type ClosedOffer,
  type Offer,
  type OfferKind,
  type Table,
} from '../../../../protocol/table';
import { Refused } from '../../refused';
import { remainingWithout } from './clock';
import { drawMatch } from './endings';
import {
  progressFields,
  sideOfSeat,
  standingOf,
  type MatchChange,
  type MatchHeader,
  type MatchState,
  type Reached,
  type StepReader,
  type StoredStep,
} from './model';

type StoredOffer = NonNullable<MatchHeader['offer']>;

/** A seat that acts at the table, and all that its action is judged by. */
export interface Actor {
  seat: PlayerID;
  /** The table as clients see it, so that the host and a site's buttons judge by the same facts. */
  table: Table;
  read: StepReader;
  now: number;
}

/** How long clocks wait after a takeback, for the asker to notice it. One who is away gets longer. */
const TAKEBACK_PAUSE_MS = { connected: 2000, away: CLAIM_AFTER_MS };

export function standingOffer({ header, step }: MatchState): Offer | undefined {
  if (!header.offer) return undefined;
  const { stateID, ...offer } = header.offer;
  return stateID === step.state._stateID || stateID === step.keptOffer ? offer : undefined;
}

export function closedOfferOf({ header, step }: MatchState): ClosedOffer | undefined {
  if (header.closedOffer?.stateID !== step.state._stateID) return undefined;
  const { stateID: _stateID, ...closed } = header.closedOffer;
  return closed;
}

/** The sides that made this kind of offer too recently to make another. */
export function offeredLately({ header, step }: MatchState, wanted: OfferKind): number[] {
  const since = step.state._stateID - MOVES_BETWEEN_OFFERS;
  const recent = header.lastOffers.filter(
    ({ kind, stateID }) => kind === wanted && stateID > since,
  );
  return recent.map(({ side }) => side);
}

/**
 * The `keptOffer` of the step that a play of `seat` leads to. A draw offer stands until a person who
 * owes an answer finishes a turn instead. A takeback lapses at once, since other moves would go.
 */
export function offerKeptBy(match: MatchState, seat: PlayerID, after: Reached): number | undefined {
  const offer = standingOffer(match);
  if (offer?.kind !== 'draw' || after.state.ctx.gameover !== undefined) return undefined;
  const [was, is] = [standingOf(match), standingOf(match, after)];
  // The offer was made to the sides that were in the match then.
  if (String(was.eliminated) !== String(is.eliminated)) return undefined;
  const owesAnswer =
    !offer.agreed.includes(sideOfSeat(match, seat)) && isPlaying(match.header, seat);
  const turnIsOver = was.awaited.includes(seat) && !is.awaited.includes(seat);
  return owesAnswer && turnIsOver ? undefined : match.header.offer!.stateID;
}

/** What a takeback removes, newest first: the last move of `asker`, and all that came after it. */
function stepsToTakeBack(match: MatchState, asker: PlayerID, read: StepReader): StoredStep[] {
  const steps = [match.step];
  while (steps.at(-1)!.link.by !== asker) {
    const { from } = steps.at(-1)!.link;
    if (from === undefined) throw new Refused('not-allowed', 'No offer: that move was imported');
    steps.push(read(from));
  }
  return steps;
}

function describeTakeback(match: MatchState, asker: PlayerID, read: StepReader) {
  const steps = stepsToTakeBack(match, asker, read);
  const backTo = steps.at(-1)!.link.from!;
  if (match.header.former?.some(({ until }) => backTo < until)) {
    throw new Refused('not-allowed', 'No offer: what was played before somebody left stays');
  }
  if (match.header.out?.some(({ after }) => backTo < after)) {
    throw new Refused('not-allowed', 'No offer: what was played before somebody went out stays');
  }
  return { backTo, moves: steps.length };
}

/** The header without its offer. The table shows how that closed while the match is at `step`. */
export function closeOffer(
  { header, step }: MatchState,
  closedBy: PlayerID,
  how: ClosedOffer['how'],
) {
  const { kind, by } = header.offer!;
  const closedOffer = { kind, by, how, closedBy, stateID: step.state._stateID };
  return { ...header, offer: undefined, closedOffer };
}

function takeBack(match: MatchState, { seat: closedBy, table, read, now }: Actor): MatchChange {
  const { clock, offer } = match.header;
  const removed = stepsToTakeBack(match, offer!.by, read);
  const asker = table.seats[Number(offer!.by)].connected ? 'connected' : 'away';
  const restored = read(removed.at(-1)!.link.from!);
  const header = closeOffer({ ...match, step: restored }, closedBy, 'accepted');
  return {
    header: { ...header, lastOffers: [], botFault: undefined },
    step: {
      ...restored,
      ...progressFields(match, restored.moved),
      at: now,
      readyAt: now + (clock ? TAKEBACK_PAUSE_MS[asker] : 0),
      // With a limit a move, the move that is made again gets the whole of it.
      remainingMs: clock?.kind === 'bank' ? remainingWithout(match, removed, now) : undefined,
      lagMs: match.step.lagMs,
    },
  };
}

/** Carries the offer out if every side has agreed, and otherwise leaves it standing. */
function advance(match: MatchState, offer: StoredOffer, lastToAgree: Actor): MatchChange {
  const header = { ...match.header, offer, closedOffer: undefined };
  if (offer.agreed.length < lastToAgree.table.sides.length) return { header };
  if (offer.kind === 'draw') return drawMatch(match, 'agreement', lastToAgree.now);
  return takeBack({ ...match, header }, lastToAgree);
}

export function makeOffer(match: MatchState, actor: Actor, kind: OfferKind): MatchChange {
  const { header, step } = match;
  const { seat, table, read } = actor;
  const side = sideOfSeat(match, seat);
  const stateID = step.state._stateID;
  // Bots consent, and so does whoever has nothing left to play for.
  const unasked = [...table.sides.keys()].filter((id) => peopleOf(table, id).length === 0);
  const extent = kind === 'takeback' ? describeTakeback(match, seat, read) : {};
  const offer = { kind, by: seat, agreed: [side, ...unasked], ...extent, stateID };
  const others = header.lastOffers.filter((last) => last.kind !== kind || last.side !== side);
  const lastOffers = [...others, { kind, side, stateID }];
  return advance({ ...match, header: { ...header, lastOffers } }, offer, actor);
}

export function acceptOffer(match: MatchState, actor: Actor): MatchChange {
  const offer = match.header.offer!;
  const agreed = [...offer.agreed, sideOfSeat(match, actor.seat)];
  return advance(match, { ...offer, agreed }, actor);
}
