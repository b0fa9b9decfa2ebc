/** Which table actions a seat may take. The host enforces this, and the site shows buttons by it. */
import type { PlayerID } from 'boardgame.io';
import { offersLevel } from '../games/offered-levels';
import type { ActionName } from '../games/traits';
import type { RefusalCode } from './refusals';
import {
  awaitedAt,
  contendingSides,
  isContending,
  isLive,
  isPlaying,
  isVacant,
  outOf,
  runningSides,
  sideOf,
  type FallbackKind,
  type OfferKind,
  type OutReason,
  type Seat,
  type Seating,
  type Table,
  type TableAction,
} from './table';

/** How long a side must have been gone, on its own turn, before the win can be claimed. */
export const CLAIM_AFTER_MS = 60_000;

/** How many moves must pass before a side repeats an offer that was not taken. */
export const MOVES_BETWEEN_OFFERS = 4;

type Sides = Seating & Pick<Table, 'sides'>;

/** A side's seats that people still play to win. They answer offers for the whole side. */
export function peopleOf(table: Table, side: number): Seat[] {
  return table.seats.filter(
    ({ id }) => isPlaying(table, id) && isContending(table, id) && sideOf(table, id) === side,
  );
}

/** The sides that can still win, apart from those of these seats. */
export function otherSides(table: Sides, ...seats: PlayerID[]): number[] {
  return contendingSides(table).filter((side) => !seats.some((id) => sideOf(table, id) === side));
}

/**
 * What becomes of these seats if they go out. Unless the game says, the others play on if they are at
 * least two sides: without these seats if the rules allow that, or else against a bot if there is one.
 */
export function fallbackFor(
  table: Sides & Pick<Table, 'fallbacks' | 'botLevels' | 'skipsLeavers'>,
  reason: OutReason,
  seats: PlayerID[],
): FallbackKind {
  const stated = table.fallbacks?.[reason];
  if (stated || otherSides(table, ...seats).length < 2) return stated ?? 'end';
  if (table.skipsLeavers) return 'skip';
  return table.botLevels.length > 0 ? 'bot' : 'end';
}

/** Whether nothing has been played yet, so that a seat can be freed and the table waits again. */
export function isBeforeFirstMove(
  table: Pick<Table, 'status' | 'moved' | 'begun' | 'out'>,
): boolean {
  const { status, moved, begun, out } = table;
  return status !== 'over' && moved.length === 0 && begun.length === 0 && !out;
}

/** Absent people whom a claim would put out of the match, and from when it can be made. */
export interface Claim {
  seats: PlayerID[];
  at: number;
}

/**
 * The claims that `seat` has or will have. Each needs a live clock that runs against an opponent.
 * A game with a fallback for leavers gives one for each absent opponent whom it waits for. Any other
 * gives one for each such side, and one for all opponents together.
 */
function claimsOf(table: Table, seat: PlayerID): Claim[] {
  const { clock } = table;
  if (!clock?.running || !isLive(clock.control)) return [];
  if (!isContending(table, seat) || !isOffered(table, { type: 'claim' })) return [];
  const { since } = clock.running;
  const claimOn = (people: Seat[]): Claim[] => {
    const goneSince = Math.max(...people.map((person) => person.goneSince ?? Infinity));
    const at = Math.max(goneSince, since) + CLAIM_AFTER_MS;
    return Number.isFinite(at) ? [{ seats: people.map(({ id }) => id), at }] : [];
  };
  const peopleIn = (side: number): Seat[] => peopleOf(table, side);
  const sides = otherSides(table, seat).filter((side) => peopleIn(side).length > 0);
  const timed = runningSides(clock).filter((side) => sides.includes(side));
  if (table.fallbacks?.abandonment) {
    const awaited = timed.flatMap(peopleIn).filter(({ id }) => awaitedAt(table).includes(id));
    return awaited.flatMap((person) => claimOn([person]));
  }
  const mayClaimAll = timed.length > 0 && sides.every((side) => table.begun.includes(side));
  const groups = [...timed.map(peopleIn), ...(mayClaimAll ? [sides.flatMap(peopleIn)] : [])];
  return groups.flatMap(claimOn);
}

/** The seats that a claim by `seat` at this time would put out. */
export function claimedSeats(table: Table, seat: PlayerID, time: number): PlayerID[] {
  return [...new Set(claimsOf(table, seat).flatMap(({ seats, at }) => (at <= time ? seats : [])))];
}

/** From when `seat` may make its first claim. */
export function claimableAt(table: Table, seat: PlayerID): number | undefined {
  const times = claimsOf(table, seat).map(({ at }) => at);
  return times.length > 0 ? Math.min(...times) : undefined;
}

/** Whether the game offers this kind of action at all. A table that waits can always be aborted. */
function isOffered({ actions, status }: Table, action: TableAction): boolean {
  const lists = (name: ActionName): boolean => actions?.includes(name) ?? true;
  switch (action.type) {
    case 'offer':
      return action.kind === 'takeback' || lists('draw');
    case 'abort':
      return status === 'waiting' || lists('abort');
    case 'resign':
    case 'claim':
    case 'rematch':
    case 'start':
      return lists(action.type);
    default:
      return true;
  }
}

/** The level of the bot that has this seat in a rematch: its own, or one that replaced a leaver. */
export function rematchBot(table: Seating, seat: PlayerID): number | undefined {
  const { name, bot } = table.seats[Number(seat)];
  return name === undefined ? outOf(table, seat)?.bot : bot;
}

function mayWithdraw(table: Table, seat: PlayerID): boolean {
  const { offer, rematch } = table;
  if (offer) return sideOf(table, offer.by) === sideOf(table, seat) && isContending(table, seat);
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

  if (!isOffered(table, action)) return 'not-allowed';
  if (action.type === 'rematch') {
    const full = table.seats.every(({ id, name }) => (name ?? rematchBot(table, id)) !== undefined);
    return unless(table.status === 'over' && full && table.rematch?.matchID === undefined);
  }
  if (action.type === 'withdraw') return mayWithdraw(table, seat) ? undefined : 'no-offer';
  if (table.status === 'over') return 'match-over';
  if (!isContending(table, seat)) return 'not-allowed';
  if (action.type === 'abort') {
    return unless(contendingSides(table).some((id) => !table.begun.includes(id)));
  }
  if (action.type === 'start') return unless(seat === table.maker && table.status === 'waiting');
  if (action.type === 'unseatBot' || action.type === 'removeGuest') {
    const wanted = table.seats.find(({ id }) => id === action.seat);
    if (!wanted) return 'seat-not-found';
    const isBot = wanted.bot !== undefined;
    const isGuest = !isBot && wanted.name !== undefined && wanted.id !== seat && !table.arranged;
    const fits = action.type === 'unseatBot' ? isBot : isGuest;
    return unless(fits && seat === table.maker && isBeforeFirstMove(table));
  }
  if (action.type === 'seatBot') {
    const wanted = table.seats.find(({ id }) => id === action.seat);
    if (!wanted) return 'seat-not-found';
    if (!isVacant(table, wanted.id)) return 'seat-taken';
    return offersLevel(table.botLevels, action.level) ? unless(seat === table.maker) : 'bad-bot';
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
