import type { PlayerID } from 'boardgame.io';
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
import { asJson, sidesIn, type Change, type Match, type Step, type StepReader } from './model';
import { botOccupant, withOccupant } from './seats';

const CAUSES: Partial<Record<RefusalCode, string>> = {
  'match-over': 'the match is over',
  'not-started': 'a seat is still free',
  'offered-lately': 'an offer stands, or this side made one a moment ago',
  'no-offer': 'no offer waits for this side',
  'seat-not-found': 'there is no such seat',
  'seat-taken': 'that seat is taken',
  'bad-bot': 'the host has no bot of that level',
};

/** A last step, in which the position stands and the table names the result. */
function ending(match: Match, reason: TableReason, winners: PlayerID[], now: number): Change {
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

function opponentsOf(match: Match, side: number): PlayerID[] {
  const seats = sidesIn(match).toSpliced(side, 1).flat();
  return seats.sort((a, b) => Number(a) - Number(b));
}

/** The loss on time, if a flag has fallen by `now`. */
export function flagFall(match: Match, now: number): Change | undefined {
  const flag = flagOf(match);
  if (!flag || now < flag.at) return undefined;
  return ending(match, 'time', opponentsOf(match, flag.side), now);
}

/** Back to just before the last move of `asker`. The clocks keep what they have left. */
function takeback(match: Match, asker: PlayerID, read: StepReader, now: number): Change {
  const { header } = match;
  let taken: Step = match.step;
  while (taken.link.by !== asker) taken = read(taken.link.from!);
  const restored = read(taken.link.from!);
  const remainingMs = header.clock?.kind === 'move' ? undefined : remainingAt(match, now);
  return {
    header: { ...header, offer: undefined, lastOffers: [] },
    step: { ...restored, at: now, readyAt: now, remainingMs },
  };
}

/** Carries the offer out if every side has agreed, and otherwise leaves it standing. */
function pressOffer(match: Match, offer: Offer, read: StepReader, now: number): Change {
  const { header, step } = match;
  if (offer.agreed.length < sidesIn(match).length) {
    return { header: { ...header, offer: { ...offer, stateID: step.state._stateID } } };
  }
  if (offer.kind === 'draw') return ending(match, 'agreement', [], now);
  return takeback(match, offer.by, read, now);
}

function notingOffer(match: Match, kind: OfferKind, side: number): Match {
  const { header, step } = match;
  const others = header.lastOffers.filter((last) => last.kind !== kind || last.side !== side);
  const lastOffers = [...others, { kind, side, stateID: step.state._stateID }];
  return { ...match, header: { ...header, lastOffers } };
}

export interface Deed {
  seat: PlayerID;
  action: TableAction;
  /** As the seat saw it, which is what the action is judged by. */
  table: Table;
}

/** What a seat's action at the table changes. Throws `Refused` if the seat may not. */
export function changeAfter(match: Match, deed: Deed, read: StepReader, now: number): Change {
  const { seat, action, table } = deed;
  const code = whyNot(table, seat, action, now);
  if (code) throw new Refused(code, `No ${action.type}: ${CAUSES[code] ?? 'it is not open now'}`);
  const { game, header } = match;
  const side = sideOf(table, seat);

  switch (action.type) {
    case 'resign':
      return ending(match, 'resignation', opponentsOf(match, side), now);
    case 'abort':
      return ending(match, 'aborted', [], now);
    case 'claim':
      return ending(match, 'abandonment', table.sides[side], now);
    case 'offer': {
      const botSides = [...table.sides.keys()].filter((id) => peopleOf(table, id).length === 0);
      const offer = { kind: action.kind, by: seat, agreed: [side, ...botSides] };
      return pressOffer(notingOffer(match, action.kind, side), offer, read, now);
    }
    case 'answer': {
      if (!action.accept) return { header: { ...header, offer: undefined } };
      const offer = table.offer!;
      return pressOffer(match, { ...offer, agreed: [...offer.agreed, side] }, read, now);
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
