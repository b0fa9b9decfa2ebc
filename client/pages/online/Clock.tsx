import type { VNode } from 'preact';
import { runningSince, timeLeftMs, type Clock as ClockState } from '../../../protocol/table';
import { useTicks } from '../../ui/timers';
import { text } from './text';

const LOW_MS = 10_000;
const DAY_MS = 86_400_000;

function formatTime(ms: number): string {
  if (ms < LOW_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  if (ms > DAY_MS)
    return text().daysAndHours(Math.floor(ms / DAY_MS), Math.floor((ms % DAY_MS) / 3_600_000));
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const padded = (count: number): string => `${count % 60}`.padStart(2, '0');
  const leading = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`;
  return `${leading}:${padded(seconds)}`;
}

interface ClockProps {
  clock: ClockState;
  side: number;
  /** Whether the side has made its first move, which starts its clock. */
  begun: boolean;
  /** Without a connection a running clock is only a guess, since the host may be down. */
  connected: boolean;
  /** The host's time. */
  now: () => number;
}

export function Clock({ clock, side, begun, connected, now }: ClockProps): VNode {
  const since = runningSince(clock, side);
  useTicks(since === undefined ? undefined : 100);
  const left = timeLeftMs(clock, side, now());
  return (
    <span
      class="clock"
      role="timer"
      title={begun ? text().clock : text().clockWaits}
      data-begun={begun}
      data-unsure={!connected && since !== undefined}
      data-running={connected && since !== undefined && since <= now()}
      data-low={left < LOW_MS}
    >
      {formatTime(left)}
    </span>
  );
}
