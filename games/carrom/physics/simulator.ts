import type { Fallen } from '../state';
import type { Stroke } from '../striker';
import { BASELINE_Y, COINS_A_SIDE, type Piece, type Point } from '../geometry';
import { lowest, withoutLowest } from './bits';
import { Disc, Next } from './disc';
import { forecastAlone, forecastResting, forecastSliding, nearTo } from './forecast';
import { collide, reboundOffEnd, reboundOffSide } from './impact';

const MOST_DISCS = 2 * COINS_A_SIDE + 2;

/** A stroke that got this far would be stopped where it is. Real ones stay far below. */
export const EVENT_LIMIT = 20_000;

/** Hears of each event of a stroke, with the pieces brought up to its time. */
export interface Witness {
  before(event: Next, disc: Disc, other: Disc): void;
  /** A piece was flicked, changed course, stopped or dropped. */
  after(disc: Disc): void;
}

/**
 * Plays strokes by jumping from event to event, as the shooter sees the table. One instance plays
 * any number of them, and holds the outcome of the latest.
 */
export class Simulator {
  private readonly coins = Array.from({ length: MOST_DISCS - 1 }, () => new Disc());
  readonly striker = Disc.striker();
  /** The pieces in the order given, then the striker. Any after that are not in play. */
  readonly discs = [...this.coins, this.striker];
  private count = 0;

  /** The indices of the first `dropCount` pieces to drop, in order. */
  readonly drops = new Uint8Array(MOST_DISCS);
  dropCount = 0;
  /** Whether the striker met any piece. */
  touched = false;
  /** The time of the last event, in seconds. */
  duration = 0;
  events = 0;

  private sliding = 0;
  private resting = 0;
  private witness: Witness | undefined = undefined;

  run(pieces: readonly Point[], stroke: Stroke, witness?: Witness): void {
    this.witness = witness;
    this.setOut(pieces, stroke);
    const { discs } = this;
    while (this.sliding && this.events < EVENT_LIMIT) {
      let first = discs[lowest(this.sliding)];
      for (let set = withoutLowest(this.sliding); set; set = withoutLowest(set)) {
        const disc = discs[lowest(set)];
        if (disc.nextAt < first.nextAt) first = disc;
      }
      this.events++;
      this.duration = first.nextAt;
      if (first.next === Next.piece) this.meet(first, first.partner);
      else this.endSlide(first);
    }
    for (; this.sliding; this.sliding = withoutLowest(this.sliding)) {
      discs[lowest(this.sliding)].slideUntil(this.duration);
    }
  }

  private setOut(pieces: readonly Point[], stroke: Stroke): void {
    const { discs, coins, striker } = this;
    if (this.count !== pieces.length + 1) {
      this.count = pieces.length + 1;
      for (let index = 0; index < this.count; index++) {
        discs[index] = index < pieces.length ? coins[index] : striker;
        discs[index].index = index;
      }
    }
    for (let index = 0; index < pieces.length; index++) {
      discs[index].restAt(pieces[index].x, pieces[index].y);
    }
    this.resting = (1 << pieces.length) - 1;
    this.dropCount = this.events = this.duration = 0;
    this.touched = false;
    striker.restAt(stroke.x, BASELINE_Y);
    striker.setVelocity(stroke.vx, stroke.vy);
    this.follow(striker);
  }

  private meet(disc: Disc, other: Disc): void {
    this.release(disc);
    if (other.course !== disc.partnerCourse) {
      // The other piece was knocked off its course, so this meeting is off.
      this.follow(disc);
      return;
    }
    this.release(other);
    this.witness?.before(Next.piece, disc, other);
    collide(disc, other);
    this.touched = true;
    this.follow(disc);
    this.follow(other);
  }

  private endSlide(disc: Disc): void {
    this.release(disc);
    this.witness?.before(disc.next, disc, disc);
    if (disc.next === Next.sideFrame) reboundOffSide(disc);
    else if (disc.next === Next.endFrame) reboundOffEnd(disc);
    else disc.setVelocity(0, 0);
    if (disc.next === Next.pocket) {
      disc.pocketed = true;
      this.drops[this.dropCount++] = disc.index;
    }
    this.follow(disc);
  }

  /** Brings a piece up to the present, and takes it out of both sets. */
  private release(disc: Disc): void {
    disc.slideUntil(this.duration);
    this.sliding &= ~(1 << disc.index);
    this.resting &= ~(1 << disc.index);
  }

  /** Works out what a released piece meets next, or what now meets it. */
  private follow(disc: Disc): void {
    const { discs } = this;
    this.witness?.after(disc);
    if (disc.speed > 0) {
      forecastAlone(disc, discs, this.resting);
      for (let set = nearTo(disc, discs, this.sliding); set; set = withoutLowest(set)) {
        forecastSliding(disc, discs[lowest(set)]);
      }
      this.sliding |= 1 << disc.index;
    } else if (!disc.pocketed) {
      for (let set = this.sliding; set; set = withoutLowest(set)) {
        forecastResting(discs[lowest(set)], disc);
      }
      this.resting |= 1 << disc.index;
    }
  }
}

/** What dropped, in order, in the latest stroke, which was played among `pieces`. */
export function fallenIn({ drops, dropCount }: Simulator, pieces: readonly Piece[]): Fallen[] {
  return Array.from(drops.subarray(0, dropCount), (index) => pieces.at(index)?.kind ?? 'striker');
}
