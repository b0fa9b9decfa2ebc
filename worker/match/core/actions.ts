// Table actions (resign, abort, claim, offer, answer, seat a bot, ask for a rematch) and the loss
// on time. protocol/permissions.ts says which are allowed; this file says what each changes.

import type { PlayerID } from 'boardgame.io';
import { asJson } from '../../../protocol/json';
import { peopleOf, whyNot } from '../../../protocol/permissions';
import type { RefusalCode } from '../../../protocol/refusals';
import {
  sideOf,
  type Offer,
  type OfferKind,
  type Table,
  type TableAction,
  type TableReason,
} from '../../../protocol/table';
import { Refused } from '../../refused';
import { flagOf, remainingAt } from './clock';
import {
  sidesIn,
  type MatchChange,
  type MatchState,
  type StoredStep,
  type StepReader,
} from './model';
import { botOccupant, withOccupant } from './seats';

/** The end of a refusal's message, by its code. */
const CAUSES: Partial<Record<RefusalCode, string>> = {
  'match-over': 'the match is over',
  'not-started': 'a seat is still free',
  'offered-lately': 'an offer stands, or this side made one a moment ago',
  'no-offer': 'no offer waits for this side',
  'seat-not-found': 'there is no such seat',
  'seat-taken': 'that seat is taken',
  'bad-bot': 'the host has no bot of that level',
};

/**
 * Adds a last step that keeps the position and sets `ctx.gameover`. With no winners it is a draw.
 */
function endMatch(
  match: MatchState,
  reason: TableReason,
  winners: PlayerID[],
  now: number,
): MatchChange {
  const { game, step } = match;
  const { G, ctx, _stateID: from } = step.state;
  const result = winners.length > 0 ? { winner: winners[0] } : { draw: true };
  const gameover = asJson({ ...game.table.standing?.(G), ...result, winners, reason });
  return {
    step: {
      state: { ...step.state, ctx: { ...ctx, gameover }, _stateID: from + 1 },
      log: [],
      link: { origin: from + 1, from },
      at: now,
      readyAt: now,
      moved: step.moved,
      remainingMs: remainingAt(match, now),
    },
  };
}

function opponentsOf(match: MatchState, side: number): PlayerID[] {
  const seats = sidesIn(match).toSpliced(side, 1).flat();
  return seats.sort((a, b) => Number(a) - Number(b));
}

/** The ending of the match, if the running side's time is up at `now`. */
export function lossOnTime(match: MatchState, now: number): MatchChange | undefined {
  const flag = flagOf(match);
  if (!flag || now < flag.at) return undefined;
  return endMatch(match, 'time', opponentsOf(match, flag.side), now);
}

/** Returns to just before the last move of `asker`. A time bank gets nothing back. */
function takeBack(match: MatchState, asker: PlayerID, read: StepReader, now: number): MatchChange {
  const { header } = match;
  let taken: StoredStep = match.step;
  while (taken.link.by !== asker) taken = read(taken.link.from!);
  const restored = read(taken.link.from!);
  const remainingMs = header.clock?.kind === 'move' ? undefined : remainingAt(match, now);
  return {
    header: { ...header, offer: undefined, lastOffers: [] },
    step: { ...restored, at: now, readyAt: now, remainingMs },
  };
}

/** Carries the offer out if every side has agreed, and otherwise leaves it standing. */
function advanceOffer(match: MatchState, offer: Offer, read: StepReader, now: number): MatchChange {
  const { header, step } = match;
  if (offer.agreed.length < sidesIn(match).length) {
    return { header: { ...header, offer: { ...offer, stateID: step.state._stateID } } };
  }
  if (offer.kind === 'draw') return endMatch(match, 'agreement', [], now);
  return takeBack(match, offer.by, read, now);
}

function withOfferRecorded(match: MatchState, kind: OfferKind, side: number): MatchState {
  const { header, step } = match;
  const others = header.lastOffers.filter((last) => last.kind !== kind || last.side !== side);
  const lastOffers = [...others, { kind, side, stateID: step.state._stateID }];
  return { ...match, header: { ...header, lastOffers } };
}

export interface ActionRequest {
  seat: PlayerID;
  action: TableAction;
  /** The table as clients see it, so that the host and a site's buttons judge by the same facts. */
  table: Table;
}

/** What a seat's action at the table changes. Throws `Refused` if the seat may not. */
export function applyAction(
  match: MatchState,
  request: ActionRequest,
  read: StepReader,
  now: number,
): MatchChange {
  const { seat, action, table } = request;
  const code = whyNot(table, seat, action, now);
  if (code) throw new Refused(code, `No ${action.type}: ${CAUSES[code] ?? 'it is not open now'}`);
  const { game, header } = match;
  const side = sideOf(table, seat);

  switch (action.type) {
    case 'resign':
      return endMatch(match, 'resignation', opponentsOf(match, side), now);
    case 'abort':
      return endMatch(match, 'aborted', [], now);
    case 'claim':
      return endMatch(match, 'abandonment', table.sides[side], now);
    case 'offer': {
      const botSides = [...table.sides.keys()].filter((id) => peopleOf(table, id).length === 0);
      const offer = { kind: action.kind, by: seat, agreed: [side, ...botSides] };
      return advanceOffer(withOfferRecorded(match, action.kind, side), offer, read, now);
    }
    case 'answer': {
      if (!action.accept) return { header: { ...header, offer: undefined } };
      const offer = table.offer!;
      return advanceOffer(match, { ...offer, agreed: [...offer.agreed, side] }, read, now);
    }
    case 'seatBot':
      return { header: withOccupant(header, action.seat, botOccupant(game, action.level), now) };
    case 'rematch': {
      const wantedBy = header.rematch?.wantedBy ?? [];
      if (wantedBy.includes(seat)) return {};
      return { header: { ...header, rematch: { wantedBy: [...wantedBy, seat] } } };
    }
  }
}
