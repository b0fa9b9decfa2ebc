// Offers of a draw or a takeback: making, answering and withdrawing one, and how long it stands.

import type { PlayerID, State } from 'boardgame.io';
import { seatsToMove } from '../../../games/traits';
import { MOVES_BETWEEN_OFFERS } from '../../../protocol/permissions';
import { isPlaying, type ClosedOffer, type Offer, type OfferKind } from '../../../protocol/table';
import { Refused } from '../../refused';
import { remainingWithout } from './clock';
import { endMatch } from './endings';
import {
  progressFields,
  sideOfSeat,
  sidesIn,
  type MatchChange,
  type MatchHeader,
  type MatchState,
  type StepReader,
  type StoredStep,
} from './model';

type StoredOffer = NonNullable<MatchHeader['offer']>;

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
  return header.lastOffers
    .filter(
      ({ kind, stateID }) =>
        kind === wanted && step.state._stateID < stateID + MOVES_BETWEEN_OFFERS,
    )
    .map(({ side }) => side);
}

/**
 * The `keptOffer` of the step that a play of `seat` leads to. A draw offer stands until a person who
 * owes an answer finishes a turn instead. A takeback lapses at once, since other moves would go.
 */
export function offerKeptBy(match: MatchState, seat: PlayerID, after: State): number | undefined {
  const offer = standingOffer(match);
  if (offer?.kind !== 'draw' || after.ctx.gameover !== undefined) return undefined;
  const owesAnswer =
    !offer.agreed.includes(sideOfSeat(match, seat)) && isPlaying(match.header, seat);
  const turnIsOver = !seatsToMove(after.ctx).includes(seat);
  return owesAnswer && turnIsOver ? undefined : match.header.offer!.stateID;
}

/** What a takeback removes, newest first: the last move of `asker`, and all that came after it. */
function stepsToTakeBack(match: MatchState, asker: PlayerID, read: StepReader): StoredStep[] {
  const steps = [match.step];
  while (steps.at(-1)!.link.by !== asker) steps.push(read(steps.at(-1)!.link.from!));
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

function withOfferClosed(
  header: MatchHeader,
  how: ClosedOffer['how'],
  closedBy: PlayerID,
  stateID: number,
): MatchHeader {
  const { kind, by } = header.offer!;
  return { ...header, offer: undefined, closedOffer: { kind, by, how, closedBy, stateID } };
}

function takeBack(
  match: MatchState,
  closedBy: PlayerID,
  read: StepReader,
  now: number,
): MatchChange {
  const removed = stepsToTakeBack(match, match.header.offer!.by, read);
  const restored = read(removed.at(-1)!.link.from!);
  const header = withOfferClosed(match.header, 'accepted', closedBy, restored.state._stateID);
  return {
    header: { ...header, lastOffers: [], botFault: undefined },
    step: {
      ...restored,
      ...progressFields(match, restored.moved),
      at: now,
      readyAt: now,
      remainingMs: remainingWithout(match, removed, now),
    },
  };
}

/** Carries the offer out if every side has agreed, and otherwise leaves it standing. */
function advance(
  match: MatchState,
  offer: StoredOffer,
  lastToAgree: PlayerID,
  read: StepReader,
  now: number,
): MatchChange {
  const header = { ...match.header, offer, closedOffer: undefined };
  if (offer.agreed.length < sidesIn(match).length) return { header };
  if (offer.kind === 'draw') return endMatch(match, 'agreement', [], now);
  return takeBack({ ...match, header }, lastToAgree, read, now);
}

export function makeOffer(
  match: MatchState,
  seat: PlayerID,
  kind: OfferKind,
  read: StepReader,
  now: number,
): MatchChange {
  const { header, step } = match;
  const side = sideOfSeat(match, seat);
  const stateID = step.state._stateID;
  const hostSides = sidesIn(match).flatMap((seats, id) =>
    seats.some((member) => isPlaying(header, member)) ? [] : id,
  );
  const extent = kind === 'takeback' ? describeTakeback(match, seat, read) : {};
  const offer = { kind, by: seat, agreed: [side, ...hostSides], ...extent, stateID };
  const others = header.lastOffers.filter((last) => last.kind !== kind || last.side !== side);
  const lastOffers = [...others, { kind, side, stateID }];
  return advance({ ...match, header: { ...header, lastOffers } }, offer, seat, read, now);
}

export function acceptOffer(
  match: MatchState,
  seat: PlayerID,
  read: StepReader,
  now: number,
): MatchChange {
  const offer = match.header.offer!;
  const agreed = [...offer.agreed, sideOfSeat(match, seat)];
  return advance(match, { ...offer, agreed }, seat, read, now);
}

export function closeOffer(
  { header, step }: MatchState,
  seat: PlayerID,
  how: 'declined' | 'withdrawn',
): MatchChange {
  return { header: withOfferClosed(header, how, seat, step.state._stateID) };
}
