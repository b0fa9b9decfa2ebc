/** Which table actions a seat may take. The host enforces this, and the site shows buttons by it. */
import type { PlayerID } from 'boardgame.io';
import type { RefusalCode } from './refusals';
import { isLive, sideOf, type OfferKind, type Seat, type Table, type TableAction } from './table';

/** How long a side must have been gone, on its own turn, before the win can be claimed. */
export const CLAIM_AFTER_MS = 60_000;

/** How many moves must pass before a side repeats an offer that was not taken. */
export const MOVES_BETWEEN_OFFERS = 4;

/** A side's seats that are not bots'. They answer offers for the whole side. */
export function peopleOf(table: Pick<Table, 'seats' | 'sides'>, side: number): Seat[] {
  return table.seats.filter(({ id, bot }) => bot === undefined && sideOf(table, id) === side);
}

function otherSides(table: Table, seat: PlayerID): number[] {
  return [...table.sides.keys()].filter((side) => side !== sideOf(table, seat));
}

/** Whether nothing has been played yet, so that a seat can be freed and the table waits again. */
export function isBeforeFirstMove(table: Pick<Table, 'status' | 'moved' | 'begun'>): boolean {
  return table.status !== 'over' && table.moved.length === 0 && table.begun.length === 0;
}

/**
 * From when `seat` may claim the win: a live clock runs against its opponents, and all of them who
 * are people are gone.
 */
export function claimableAt(table: Table, seat: PlayerID): number | undefined {
  const { clock } = table;
  if (!clock?.running || !isLive(clock.control)) return undefined;
  const sides = otherSides(table, seat).filter((side) => peopleOf(table, side).length > 0);
  if (!sides.includes(clock.running.side)) return undefined;
  if (!sides.every((side) => table.begun.includes(side))) return undefined;
  const opponents = sides.flatMap((side) => peopleOf(table, side));
  const goneSince = Math.max(...opponents.map((opponent) => opponent.goneSince ?? Infinity));
  if (!Number.isFinite(goneSince)) return undefined;
  return Math.max(goneSince, clock.running.since) + CLAIM_AFTER_MS;
}

function mayWithdraw(table: Table, seat: PlayerID): boolean {
  const { offer, rematch } = table;
  if (offer) return sideOf(table, offer.by) === sideOf(table, seat);
  return rematch !== undefined && rematch.matchID === undefined && rematch.wantedBy.includes(seat);
}

function mayOffer(table: Table, seat: PlayerID, kind: OfferKind): boolean {
  if (kind === 'takeback') return table.takebacks && table.moved.includes(seat);
  // A bot grants every takeback and no draw.
  const others = otherSides(table, seat);
  return others.length > 0 && others.every((side) => peopleOf(table, side).length > 0);
}

/** Whether this action offers a draw that another side has just offered, and so accepts it. */
export function crossesDrawOffer(table: Table, seat: PlayerID, action: TableAction): boolean {
  const { offer } = table;
  if (action.type !== 'offer' || action.kind !== 'draw' || offer?.kind !== 'draw') return false;
  return !offer.agreed.includes(sideOf(table, seat));
}

/** Why the host would refuse this action from this seat, or nothing if it would carry it out. */
export function whyNot(
  table: Table,
  seat: PlayerID | null | undefined,
  action: TableAction,
  now: number,
): RefusalCode | undefined {
  if (seat === null || seat === undefined) return 'not-seated';
  const side = sideOf(table, seat);
  const unless = (allowed: boolean) => (allowed ? undefined : 'not-allowed');

  if (action.type === 'rematch') {
    const full = table.seats.every(({ name }) => name !== undefined);
    return unless(table.status === 'over' && full && table.rematch?.matchID === undefined);
  }
  if (action.type === 'withdraw') return mayWithdraw(table, seat) ? undefined : 'no-offer';
  if (table.status === 'over') return 'match-over';
  if (action.type === 'abort') return unless(table.begun.length < table.sides.length);
  if (action.type === 'unseatBot') {
    const wanted = table.seats.find(({ id }) => id === action.seat);
    if (!wanted) return 'seat-not-found';
    return unless(wanted.bot !== undefined && seat === table.maker && isBeforeFirstMove(table));
  }
  if (action.type === 'seatBot') {
    const wanted = table.seats.find(({ id }) => id === action.seat);
    if (!wanted) return 'seat-not-found';
    if (wanted.name !== undefined) return 'seat-taken';
    return table.botLevels.includes(action.level) ? unless(seat === table.maker) : 'bad-bot';
  }
  if (table.status === 'waiting') return 'not-started';

  switch (action.type) {
    case 'resign':
      return undefined;
    case 'offer':
      if (crossesDrawOffer(table, seat, action)) return undefined;
      if (table.offer || table.offeredLately[action.kind].includes(side)) return 'offered-lately';
      return unless(mayOffer(table, seat, action.kind));
    case 'answer': {
      const { offer } = table;
      if (!offer || offer.agreed.includes(side)) return 'no-offer';
      const { kind = offer.kind, by = offer.by } = action;
      return kind === offer.kind && by === offer.by ? undefined : 'no-offer';
    }
    case 'claim':
      return unless(now >= (claimableAt(table, seat) ?? Infinity));
  }
}

/** Whether to show the button for an action. */
export function mayAct(...question: Parameters<typeof whyNot>): boolean {
  return whyNot(...question) === undefined;
}
