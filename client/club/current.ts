// The club that this tab is in. It stays open on every page of the site, so that its chat goes along
// into its matches, and so that a member who is reviewing the last match is called to the next.

import { effect } from '@preact/signals';
import { findMatch, type Round, type WaitingSeat } from '../../protocol/club/club';
import { findMatchLink } from '../../protocol/links';
import { isSlow } from '../../protocol/table';
import { pageVisible } from '../match-view/screen';
import { findClub } from '../storage/clubs';
import { savedSeats } from '../storage/seats';
import { readTabNote, writeTabNote } from '../storage/tab-notes';
import { clubPath, matchPath } from '../ui/paths';
import { ring } from '../ui/tones';
import { ClubSession } from './session';

/** Time to see a result, before the next match takes its place. */
const CALL_DELAY_MS = 3000;

const MAX_CALLS_KEPT = 20;

let current: { session: ClubSession; stopCalls: () => void } | undefined;

export function currentClub(): ClubSession | undefined {
  return current?.session;
}

export function leaveClub(): void {
  current?.session.stop();
  current?.stopCalls();
  current = undefined;
  writeTabNote('club', '');
}

export function enterClub(clubID: string): ClubSession {
  const key = findClub(clubID)?.key;
  const { session } = current ?? {};
  if (session?.clubID === clubID && session.key === key && !session.refusal.peek()) return session;
  leaveClub();
  const entered = new ClubSession(clubID, key);
  current = { session: entered, stopCalls: answerCalls(entered) };
  writeTabNote('club', clubID);
  return entered;
}

/** After a reload. A big screen is in no club: it must not be called away. */
export function resumeClub(): void {
  const clubID = readTabNote('club');
  if (!current && findClub(clubID) && !location.pathname.startsWith('/c/')) enterClub(clubID);
}

/** A member is taken to each match only once, and may then go where they like. */
export function noteCalled(matchID: string): void {
  const called = [matchID, ...readTabNote('called').split(' ')];
  writeTabNote('called', [...new Set(called)].slice(0, MAX_CALLS_KEPT).join(' '));
}

/** The one match that expects this member now, and not within some days. A tournament's comes first. */
export function dueSeat({ club, you }: ClubSession): (WaitingSeat & { round?: Round }) | undefined {
  for (const seat of you.value.seats) {
    const { terms, round } = findMatch(club.value!, seat.matchID)!;
    if (!round?.closesAt && !isSlow(terms.clock)) return { ...seat, round };
  }
  return undefined;
}

/** Whether the page shows a match that this person is playing. */
function isPlaying({ club, you }: ClubSession): boolean {
  const shown = findMatchLink(location.pathname)?.matchID ?? '';
  const seats = findMatch(club.value!, shown)
    ? you.value.seats
    : savedSeats().filter(({ over }) => !over);
  return seats.some(({ matchID }) => matchID === shown);
}

function goTo(seat: WaitingSeat): void {
  noteCalled(seat.matchID);
  history.pushState(null, '', matchPath(seat.matchID));
  // The router follows this event, and this module is not under it.
  dispatchEvent(new PopStateEvent('popstate'));
}

/** Rings for a challenge or a new match, and goes to that match. Returns how to stop. */
function answerCalls(session: ClubSession): () => void {
  const announced = new Set<string | number>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  function nextSeat(): ReturnType<typeof dueSeat> {
    const seat = dueSeat(session);
    return seat && readTabNote('called').includes(seat.matchID) ? undefined : seat;
  }

  // A hidden page must not turn up in its member's place, or their clock would start.
  function answer(): void {
    timer = undefined;
    const seat = nextSeat();
    if (!seat || !pageVisible.value) return;
    // A friendly can wait for another match to end. A round does not wait.
    if (!seat.round && isPlaying(session)) timer = setTimeout(answer, CALL_DELAY_MS);
    else goTo(seat);
  }

  const stop = effect(() => {
    const seat = nextSeat();
    const challenge = session.challenges.at(-1);
    for (const news of [seat?.matchID, challenge?.tableID]) {
      if (news === undefined || announced.has(news)) continue;
      announced.add(news);
      ring();
    }
    const isAtClub = location.pathname === clubPath(session.clubID);
    if (pageVisible.value && seat) timer ??= setTimeout(answer, isAtClub ? 0 : CALL_DELAY_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}
