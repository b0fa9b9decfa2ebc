// What a player is told about a match, and when. Pure.

import type { MatchSummary } from '../../../protocol/device';
import { isWaitingTurn } from '../../../protocol/push';

type News = 'ready' | 'seated' | 'turn' | 'takenBack' | 'lowTime' | 'offer' | 'result' | 'rematch';

/** These replace a notification that is no longer true. */
const CORRECTIONS = ['stoodUp', 'offerGone', 'withdrawn', 'ended'] as const;

export type Notice = News | (typeof CORRECTIONS)[number];

/** The notices that speak of a match as being played. */
const IN_PLAY = new Set<Notice>([
  'ready',
  'seated',
  'turn',
  'takenBack',
  'lowTime',
  'offer',
  'offerGone',
]);

/** What a player has been told about one match. */
export interface Told {
  /** The last notice, while it is true and the player has not been to the match since. */
  unread?: Notice;
  /** The last turn that was announced, and the last that had its reminder. */
  turn?: number;
  remindedTurn?: number;
  /** How often a full table was announced, and an offer of a rematch. */
  seatings?: number;
  rematches?: number;
}

export interface Decision {
  notice?: Notice;
  told: Told;
}

/** An opponent can sit down or ask for a rematch over and over. Only this many are announced. */
export const MAX_REPEATS = 3;

const MAX_REMINDER_LEAD_MS = 2 * 3_600_000;

/** What replaces an unread notice when the match has moved on. */
function correction(unread: Notice | undefined, summary: MatchSummary): Notice | undefined {
  if (unread === 'rematch') return summary.rematchOfferedBy ? undefined : 'withdrawn';
  if (!unread || !IN_PLAY.has(unread)) return undefined;
  if (summary.status === 'waiting') return 'stoodUp';
  if (summary.status === 'over') return 'ended';
  return unread === 'offer' && !summary.offered ? 'offerGone' : undefined;
}

function announce(notice: Notice, told: Told): Decision {
  return { notice, told: { ...told, unread: notice } };
}

/** What to tell a player whose match has gone from `previous`, if it is not new, to `after`. */
export function decide(
  previous: MatchSummary | undefined,
  after: MatchSummary,
  toldBefore: Told,
): Decision {
  const before = previous ?? { ...after, yourTurn: undefined };
  const isTakenBack = after.takenBackAt !== undefined && after.takenBackAt !== before.takenBackAt;
  // The turns after a takeback have the numbers of those that were announced before it.
  const told = isTakenBack
    ? { ...toldBefore, turn: undefined, remindedTurn: undefined }
    : toldBefore;
  if (after.present) return { told: { ...told, unread: undefined } };
  const { seatings = 0, rematches = 0 } = told;
  const turn = isWaitingTurn(after) ? after.yourTurn : undefined;

  if (!previous && after.refereed && after.status === 'playing') {
    return announce('ready', { ...told, turn });
  }
  if (before.status === 'waiting' && after.status === 'playing' && seatings < MAX_REPEATS) {
    return announce('seated', { ...told, seatings: seatings + 1, turn: turn ?? told.turn });
  }
  if (turn !== undefined && isTakenBack) return announce('takenBack', { ...told, turn });
  const turnBegan = !isWaitingTurn(before) || before.yourTurn !== turn;
  if (turn !== undefined && turnBegan && turn !== told.turn) {
    return announce('turn', { ...told, turn });
  }
  if (after.offered && after.offered !== before.offered) return announce('offer', told);
  const offered = after.rematchOfferedBy === 'them' && before.rematchOfferedBy !== 'them';
  if (offered && rematches < MAX_REPEATS) {
    return announce('rematch', { ...told, rematches: rematches + 1 });
  }
  const corrected = correction(told.unread, after);
  if (corrected) return announce(corrected, told);
  if (after.status === 'over' && before.status !== 'over') return announce('result', told);
  const turnPassed = isWaitingTurn(before) && turn === undefined;
  return { told: turnPassed ? { ...told, unread: undefined } : told };
}

/**
 * When to remind a player of their clock: with two hours left, or a quarter of a shorter time.
 * Somebody who dismissed "Your turn" could otherwise lose on time with no warning.
 */
export function reminderAt(summary: MatchSummary, told: Told, now: number): number {
  const { flagAt, updatedAt, present, yourTurn } = summary;
  if (flagAt === undefined || flagAt <= now || present) return Infinity;
  if (!isWaitingTurn(summary) || yourTurn === told.remindedTurn) return Infinity;
  return flagAt - Math.min(MAX_REMINDER_LEAD_MS, (flagAt - updatedAt) / 4);
}

export function remind(summary: MatchSummary, told: Told): Decision {
  return announce('lowTime', { ...told, remindedTurn: summary.yourTurn });
}

/** Corrections make no sound, and neither does a repeated offer of a rematch. */
export function isSilent(notice: Notice, { rematches }: Told): boolean {
  if (notice === 'rematch') return rematches !== 1;
  return CORRECTIONS.some((silent) => silent === notice);
}
