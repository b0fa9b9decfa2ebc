// A pointer and its drags, as plain data. Gestures are written against these, so they run without
// a browser.

import { distance, type Point } from '../../../../games/carrom/geometry';

/** A place in the window, in CSS pixels. */
export interface TimedPoint extends Point {
  /** In milliseconds. */
  time: number;
}

export interface Pointer {
  inWindow: TimedPoint;
  isFinger: boolean;
}

/** A pointer on the table. */
export interface PointerSample extends Pointer {
  /** In millimetres from the board's centre, with y up the screen. */
  onBoard: Point;
  boardWidth: number;
  mmPerPx: number;
  window: { width: number; height: number };
}

/** A pointer on a slider. */
export interface TrackSample extends Pointer {
  /** In pixels from the slider's left end. */
  along: number;
  trackWidth: number;
}

/** One pointer, from its press to exactly one of `release` and `cancel`. */
export interface Drag<Sample = PointerSample> {
  move(pointer: Sample): void;
  release(pointer: Sample): void;
  cancel(): void;
}

/** What each key does, by its `KeyboardEvent.key`. Shift asks for a fine step. */
export type KeyActions = Record<string, ((fine: boolean) => void) | undefined>;

/** A fingertip rolls about this far, for about this long, as it leaves the glass. */
export const ROLL_PX = 8;
const ROLL_MS = 70;

/** A pointer's latest positions, oldest first, each with whatever a gesture made of it. */
export type Trail<Mark> = (Mark & { at: TimedPoint })[];

/** Adds to a trail, and forgets what is too old for `beforeLift` to need. */
export function extendTrail<Mark>(trail: Trail<Mark>, next: Trail<Mark>[number]): Trail<Mark> {
  const settled = trail.findLastIndex(({ at }) => at.time <= next.at.time - ROLL_MS);
  return [...trail.slice(Math.max(0, settled)), next];
}

/** Where a finger that lifts at `time` was before its tip rolled. The trail must not be empty. */
export function beforeLift<Mark>(trail: Trail<Mark>, time: number): Trail<Mark>[number] {
  const last = trail[trail.length - 1];
  const settled = trail.findLast(({ at }) => at.time <= time - ROLL_MS);
  return settled && distance(settled.at, last.at) <= ROLL_PX ? settled : last;
}

/** The same drag, but a finger releases it from where it was before its tip rolled. */
export function withoutRoll<Sample extends Pointer>(
  start: Sample,
  drag: Drag<Sample>,
): Drag<Sample> {
  let trail: Trail<{ pointer: Sample }> = [{ at: start.inWindow, pointer: start }];
  return {
    move(pointer) {
      trail = extendTrail(trail, { at: pointer.inWindow, pointer });
      drag.move(pointer);
    },
    release: (pointer) =>
      drag.release(pointer.isFinger ? beforeLift(trail, pointer.inWindow.time).pointer : pointer),
    cancel: () => drag.cancel(),
  };
}
