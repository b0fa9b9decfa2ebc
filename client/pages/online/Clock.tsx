import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import {
  isLive,
  runningSince,
  timeLeftMs,
  type Clock as ClockState,
  type TimeControl,
} from '../../../protocol/table';
import { muted } from '../../ui/sound';
import { playTones } from '../../ui/tones';
import { useTicks } from '../../ui/timers';
import { text } from './text';

const TENTHS_BELOW_MS = 10_000;
const DAY_MS = 86_400_000;

function formatTime(ms: number): string {
  if (ms < TENTHS_BELOW_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  if (ms > DAY_MS)
    return text().daysAndHours(Math.floor(ms / DAY_MS), Math.floor((ms % DAY_MS) / 3_600_000));
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const padded = (count: number): string => `${count % 60}`.padStart(2, '0');
  const leading = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`;
  return `${leading}:${padded(seconds)}`;
}

/** When time is low: at 5 s of 15, 10 s of a minute, at most a minute if live, and an hour of a day. */
export function lowTimeMs(control: TimeControl): number {
  const totalMs = control.seconds * 1000;
  if (!isLive(control)) return totalMs / 24;
  return Math.min(Math.max(totalMs / 8, 10_000), totalMs / 3, 60_000);
}

export function warnOfLowTime(): void {
  const beep = { hertz: 990, seconds: 0.14, volume: 0.2, wave: 'triangle' } as const;
  playTones(...[0, 0.16, 0.32].map((delaySeconds) => ({ ...beep, delaySeconds })));
  if (!muted.value) navigator.vibrate?.([120, 60, 120]);
}

interface ClockProps {
  clock: ClockState;
  side: number;
  /** Whether the person at this screen is playing against it. */
  own: boolean;
  /** Whether the side has made its first move, which starts its clock. */
  begun: boolean;
  /** Without a connection a running clock is only a guess, since the host may be down. */
  connected: boolean;
  /** The host's time. */
  now: () => number;
}

export function Clock({ clock, side, own, begun, connected, now }: ClockProps): VNode {
  const since = runningSince(clock, side);
  useTicks(since === undefined ? undefined : 100);
  const left = timeLeftMs(clock, side, now());
  const running = connected && since !== undefined && since <= now();
  const lowMs = lowTimeMs(clock.control);
  // It warns once, and again only after a recovery, which an increment alone is not.
  const isShort = useRef(false);
  const warns = own && (isShort.current ? left < 2 * lowMs : running && left < lowMs);
  isShort.current = warns;
  useEffect(() => (warns ? warnOfLowTime() : undefined), [warns]);
  return (
    <>
      <span
        class="clock"
        role="timer"
        title={begun ? text().clock : text().clockWaits}
        data-begun={begun}
        data-unsure={!connected && since !== undefined}
        data-running={running}
        data-low={left < lowMs}
      >
        {formatTime(left)}
      </span>
      {warns && (
        <span class="visually-hidden" role="alert">
          {text().lowTime}
        </span>
      )}
    </>
  );
}
