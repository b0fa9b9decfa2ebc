// A scripted thumb on a phone's glass. Its figures are estimates: no person was measured.

import type { Drag, PointerSample, TrackSample } from '../../../client/games/carrom/input/pointer';
import type { Point } from '../../../games/carrom/geometry';
import { normal, type Random } from '../../../games/random';

/** A phone of 390 by 844 pixels, as the match's page lays it out. */
export const PHONE = {
  window: { width: 390, height: 844 },
  table: { centre: { x: 195, y: 345 }, width: 384, mm: 808 },
  wheelWidth: 149,
  powerWidth: 223,
};

const FRAME_MS = 16;
/** The share of a wobble that is left after a frame. */
const WOBBLE_KEPT = 0.9;

/** Standard deviations, as multiples of the thumb's wobble. */
const LANDING_ERROR = 4;
const DRIFT_PER_100_PX = 3;
const ROLL = 3;
/** The standard deviation of a movement's length, as a share of it. */
const REACH_ERROR = 0.05;

export type Sample = PointerSample & TrackSample;

export function pixelOf({ x, y }: Point): Point {
  const { centre, width, mm } = PHONE.table;
  return { x: centre.x + (x * width) / mm, y: centre.y - (y * width) / mm };
}

/** A finger at a pixel. A slider is taken to start at the window's left edge. */
export function sampleAt({ x, y }: Point, time: number, trackWidth = 0): Sample {
  const { centre, width, mm } = PHONE.table;
  const mmPerPx = mm / width;
  return {
    inWindow: { x, y, time },
    isFinger: true,
    onBoard: { x: (x - centre.x) * mmPerPx, y: (centre.y - y) * mmPerPx },
    boardWidth: width,
    mmPerPx,
    window: PHONE.window,
    along: x,
    trackWidth,
  };
}

/** One touch, from landing to lifting. `wobble` is the standard deviation of its tremor, in pixels. */
export class Thumb {
  /** Where it would be without its tremor. */
  at: Point;
  private tremor: Point;
  private time = 0;
  private readonly drag: Drag<Sample>;

  constructor(
    private readonly random: Random,
    private readonly wobble: number,
    target: Point,
    press: (pointer: Sample) => Drag<Sample>,
    private readonly trackWidth?: number,
  ) {
    const miss = this.scatter(LANDING_ERROR);
    this.at = { x: target.x + miss.x, y: target.y + miss.y };
    this.tremor = this.scatter(1);
    this.drag = press(this.sample());
  }

  /** Moves by about `by`, falling short or long and drifting to one side. */
  move(by: Point, ms: number): void {
    const reach = 1 + REACH_ERROR * normal(this.random);
    const drift = (DRIFT_PER_100_PX / 100) * this.wobble * normal(this.random);
    this.glide({ x: by.x * reach - by.y * drift, y: by.y * reach + by.x * drift }, ms);
  }

  rest(ms: number): void {
    this.glide({ x: 0, y: 0 }, ms);
  }

  /** The tip rolls for two frames as it leaves the glass. */
  lift(): void {
    this.glide(this.scatter(ROLL), 2 * FRAME_MS);
    this.drag.release(this.sample());
  }

  private glide(by: Point, ms: number): void {
    const frames = Math.ceil(ms / FRAME_MS);
    for (let frame = 0; frame < frames; frame++) {
      const shake = this.scatter(Math.sqrt(1 - WOBBLE_KEPT ** 2));
      this.tremor = {
        x: WOBBLE_KEPT * this.tremor.x + shake.x,
        y: WOBBLE_KEPT * this.tremor.y + shake.y,
      };
      this.at = { x: this.at.x + by.x / frames, y: this.at.y + by.y / frames };
      this.time += FRAME_MS;
      this.drag.move(this.sample());
    }
  }

  private scatter(wobbles: number): Point {
    const size = wobbles * this.wobble;
    return { x: size * normal(this.random), y: size * normal(this.random) };
  }

  private sample(): Sample {
    const at = { x: this.at.x + this.tremor.x, y: this.at.y + this.tremor.y };
    return sampleAt(at, this.time, this.trackWidth);
  }
}
