/** Which table actions a seat may take. The host enforces this, and the site shows buttons by it. */
import type { PlayerID } from 'boardgame.io';
import type { RefusalCode } from './refusals';
import { sideOf, type OfferKind, type Seat, type Table, type TableAction } from './table';

/** How long a side must have been gone from a timed match before the win can be claimed. */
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

/** From when `seat` may claim the win, if every opponent who is a person is gone. */
export function claimableAt(table: Table, seat: PlayerID): number | undefined {
  if (!table.clock || table.status !== 'playing') return undefined;
  const opponents = otherSides(table, seat).flatMap((side) => peopleOf(table, side));
  const goneSince = Math.max(...opponents.map((opponent) => opponent.goneSince ?? Infinity));
  return Number.isFinite(goneSince) ? goneSince + CLAIM_AFTER_MS : undefined;
}

function mayOffer(table: Table, seat: PlayerID, kind: OfferKind): boolean {
  if (kind === 'takeback') return table.takebacks && table.moved.includes(seat);
  // A bot grants every takeback and no draw.
  const others = otherSides(table, seat);
  return others.length > 0 && others.every((side) => peopleOf(table, side).length > 0);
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
  if (table.status === 'over') return 'match-over';
  if (action.type === 'abort') {
    const everySideMoved = table.sides.every((ids) => ids.some((id) => table.moved.includes(id)));
    return unless(!everySideMoved);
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
      if (table.offer || table.offeredLately[action.kind].includes(side)) return 'offered-lately';
      return unless(mayOffer(table, seat, action.kind));
    case 'answer':
      return table.offer && !table.offer.agreed.includes(side) ? undefined : 'no-offer';
    case 'claim':
      return unless(now >= (claimableAt(table, seat) ?? Infinity));
  }
}

/** Whether to show the button for an action. */
export function mayAct(...question: Parameters<typeof whyNot>): boolean {
  return whyNot(...question) === undefined;
}
