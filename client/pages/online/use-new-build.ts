import type { PlayerID } from 'boardgame.io';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { RefusalCode } from '../../../protocol/refusals';
import { isLive, runningSince, sideOf } from '../../../protocol/table';
import type { OnlineSession } from '../../session/online-session';
import { mySeatToMove } from '../../session/session';
import { readTabNote, writeTabNote } from '../../storage/tab-notes';
import { lastInput } from '../../updates/activity';
import { checkForNewBuild, reloadIfOutdated, reloadWhen } from '../../updates/new-build';

/** What a host says to a page whose rules or frames are no longer its own. */
const OUTDATED: RefusalCode[] = [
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
  if (performance.now() - lastInput.at < IDLE_MS || session.pending.plays.length > 0) return false;
  if (status !== 'playing' || !session.seat.value) return true;
  if (!session.ready || (clock?.running && isLive(clock.control))) return false;
  return mySeatToMove(session) === undefined || lastInput.at < turnBeganAt;
}

function isShutOut({ refusal }: OnlineSession): boolean {
  return refusal.value?.final === true && OUTDATED.includes(refusal.value.code);
}

/** Whether the player's own live clock runs. After an outage of the host it waits for a while. */
function isLosingTime(session: OnlineSession, seat: PlayerID): boolean {
  const table = session.table.value;
  const since = runningSince(table.clock, sideOf(table, seat)) ?? Infinity;
  return since <= session.serverNow() && isLive(table.clock!.control);
}

/**
 * Takes up a new build while the match is at rest, and at once after an outage or if this page can no
 * longer play. Returns the id of the state in which an update cost the player a move, if one did.
 */
export function useNewBuild(session: OnlineSession): number | undefined {
  const state = useRef({
    turnBeganAt: 0,
    wasOpen: false,
    isOutdated: false,
    refusedAt: -1,
  }).current;
  useEffect(() => reloadWhen(() => isShutOut(session) || isAtRest(session, state.turnBeganAt)), []);

  const isPlaying = session.table.value.status === 'playing';
  const isMyTurn = isPlaying && mySeatToMove(session) !== undefined;
  useEffect(() => void (state.turnBeganAt = performance.now()), [isMyTurn]);

  // A server that was restarted may have been rebuilt.
  const isOpen = session.connection.value === 'open';
  useEffect(() => {
    if (isOpen && state.wasOpen) {
      const seat = session.seat.value?.playerID;
      const isBestNow = isPlaying && seat !== undefined && !isLosingTime(session, seat);
      const check = isBestNow ? reloadIfOutdated : checkForNewBuild;
      void check().then((isNew) => (state.isOutdated ||= isNew));
    }
    state.wasOpen ||= isOpen;
  }, [isOpen]);

  const refusal = session.refusal.value;
  useEffect(() => {
    if (!refusal || !OUTDATED.includes(refusal.code)) return;
    // This hook's own notice, below.
    if (refusal.code === 'outdated-protocol' && !refusal.final) return;
    if (!refusal.final) state.refusedAt = session.history.latest.value.stateID;
    void reloadIfOutdated().then((isNew) => {
      state.isOutdated ||= isNew;
      // It stays if the page cannot reload by itself, as where storage is blocked.
      if (isNew && !refusal.final) session.showRefusal('outdated-protocol');
    });
  }, [refusal]);

  const key = `move-lost-to-update:${session.table.value.matchID}`;
  const [noted] = useState(() => readTabNote(key));
  useEffect(() => {
    writeTabNote(key, '');
    function noteLostMove(): void {
      const lostAt = Math.max(state.refusedAt, session.history.unplayedAt.value ?? -1);
      if (state.isOutdated && lostAt >= 0) writeTabNote(key, `${lostAt}`);
    }
    addEventListener('pagehide', noteLostMove);
    return () => removeEventListener('pagehide', noteLostMove);
  }, []);
  return noted ? Number(noted) : undefined;
}
