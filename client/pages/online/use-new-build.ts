import { useEffect, useRef } from 'preact/hooks';
import type { RefusalCode } from '../../../protocol/refusals';
import { isLive } from '../../../protocol/table';
import type { OnlineSession } from '../../session/online-session';
import { mySeatToMove } from '../../session/session';
import { lastInput } from '../../updates/activity';
import { checkForNewBuild, reloadWhen } from '../../updates/new-build';

/** What a host says to a page whose rules or frames are no longer its own. */
const OUTDATED: (RefusalCode | undefined)[] = [
  'outdated-protocol',
  'unknown-move',
  'invalid-move',
  'game-failed',
  'malformed',
];

const IDLE_MS = 3000;

/** Whether a reload would cost no time on a live clock, no move in the making and no place in the replay. */
function isAtRest(session: OnlineSession, turnBeganAt: number): boolean {
  const { clock, status } = session.table.value;
  const { caughtUp, lookingBack } = session.cursor;
  if (session.connection.value !== 'open' || !caughtUp.value || lookingBack.value) return false;
  if (performance.now() - lastInput.at < IDLE_MS) return false;
  if (status !== 'playing' || !session.seat.value) return true;
  if (!session.ready || (clock?.running && isLive(clock.control))) return false;
  return mySeatToMove(session) === undefined || lastInput.at < turnBeganAt;
}

/** Takes up a new build while the match is at rest, or at once if this page can no longer play. */
export function useNewBuild(session: OnlineSession): void {
  const state = useRef({ turnBeganAt: 0, wasOpen: false, isStuck: false }).current;
  useEffect(() => reloadWhen(() => state.isStuck || isAtRest(session, state.turnBeganAt)), []);

  const isMyTurn = session.table.value.status === 'playing' && mySeatToMove(session) !== undefined;
  useEffect(() => void (state.turnBeganAt = performance.now()), [isMyTurn]);

  // A server that was restarted may have been rebuilt.
  const isOpen = session.connection.value === 'open';
  useEffect(() => {
    if (isOpen && state.wasOpen) void checkForNewBuild();
    state.wasOpen ||= isOpen;
  }, [isOpen]);

  const refusal = session.refusal.value;
  useEffect(() => {
    if (!OUTDATED.includes(refusal?.code) || state.isStuck) return;
    void checkForNewBuild().then((isNew) => {
      state.isStuck = isNew || refusal!.final === true;
      // It shows if something, such as a line of chat, holds the reload back.
      if (isNew && !refusal!.final) session.showRefusal('outdated-protocol');
    });
  }, [refusal]);
}
