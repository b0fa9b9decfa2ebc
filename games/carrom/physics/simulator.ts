import {
  BASELINE_Y,
  MOST_PIECES,
  type Physics,
  type Piece,
  type Pockets,
  type Point,
} from '../geometry';
import type { DiscKind } from '../state';
import type { Stroke } from '../striker';
import { collide, reboundOffEnd, reboundOffSide } from './collisions';
import { Disc, EventKind, FALL_SECONDS, frictionOf, lowest, withoutLowest } from './disc';
import {
  predictNextEvent,
  predictRestingContact,
  predictSlidingContact,
  withOverlappingBoxes,
} from './predict';

const MOST_DISCS = MOST_PIECES + 1;

/** A safety limit, far above any real stroke: after this many events the pieces stop. */
export const EVENT_LIMIT = 20_000;

/** Is told of each event of a stroke. The pieces involved have been advanced to its time. */
interface SimulationObserver {
  beforeEvent(event: EventKind, disc: Disc, other: Disc): void;
  /** A piece was flicked, changed course, crossed a rim, stopped or dropped. */
  afterEvent(disc: Disc): void;
  /** Whether it has seen enough. The pieces then stop where they are. */
  isDone(): boolean;
}

/**
 * Plays strokes by jumping from event to event, as the shooter sees the board. One instance plays
 * any number of them, and holds the outcome of the latest.
 */
export class Simulator {
  private readonly coins = Array.from({ length: MOST_PIECES }, () => new Disc());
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

  /** Sets of pieces, as bit masks. A pocketed piece is in neither. */
  private sliding = 0;
  private resting = 0;
  /** The pieces that are over a real pocket. Until they drop, they slide and collide like any. */
  private sinking = 0;
  private pockets: Pockets = 'forgiving';
  private friction = frictionOf({});
  private observer: SimulationObserver | undefined = undefined;

  run(
    pieces: readonly Point[],
    stroke: Stroke,
    physics: Physics = {},
    observer?: SimulationObserver,
  ): void {
    this.pockets = physics.pockets ?? 'forgiving';
    this.friction = frictionOf(physics);
    this.observer = observer;
    this.reset(pieces, stroke);
    const { discs } = this;
    while (this.sliding && this.events < EVENT_LIMIT && !observer?.isDone()) {
      let first = discs[lowest(this.sliding)];
      for (let set = withoutLowest(this.sliding); set; set = withoutLowest(set)) {
        const disc = discs[lowest(set)];
        if (disc.nextAt < first.nextAt) first = disc;
      }
      this.events++;
      if (this.sinking && this.nextToDrop().dropsAt <= first.nextAt) {
        this.handleFall();
        continue;
      }
      this.duration = first.nextAt;
      if (first.nextEvent === EventKind.piece) this.handleCollision(first, first.partner);
      else this.handleSlideEnd(first);
    }
    for (; this.sliding; this.sliding = withoutLowest(this.sliding)) {
      const disc = discs[lowest(this.sliding)];
      disc.slideUntil(this.duration);
      disc.speed = 0;
    }
    // Pieces that have stopped over a pocket.
    while (this.sinking) this.handleFall();
  }

  private reset(pieces: readonly Point[], stroke: Stroke): void {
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
    this.schedule(striker);
  }

  private handleCollision(disc: Disc, other: Disc): void {
    this.advance(disc);
    if (other.courseChanges !== disc.partnerCourseChanges) {
      // The other piece was knocked off its course since, so this collision does not happen.
      this.schedule(disc);
      return;
    }
    this.advance(other);
    this.observer?.beforeEvent(EventKind.piece, disc, other);
    collide(disc, other, this.friction.rim);
    this.touched = true;
    this.schedule(disc);
    this.schedule(other);
  }

  private handleSlideEnd(disc: Disc): void {
    const event = disc.nextEvent;
    this.advance(disc);
    if (event === EventKind.rimIn && this.pockets === 'forgiving') {
      this.drop(disc);
      return;
    }
    this.observer?.beforeEvent(event, disc, disc);
    if (event === EventKind.sideFrame) reboundOffSide(disc, this.friction.frame);
    else if (event === EventKind.endFrame) reboundOffEnd(disc, this.friction.frame);
    else if (event === EventKind.stop) disc.setVelocity(0, 0);
    else this.setSinking(disc, event === EventKind.rimIn);
    this.schedule(disc);
  }

  /** Drops the piece that has been over a real pocket for longest. */
  private handleFall(): void {
    const disc = this.nextToDrop();
    this.duration = disc.dropsAt;
    this.advance(disc);
    this.setSinking(disc, false);
    this.drop(disc);
  }

  private nextToDrop(): Disc {
    let first = this.discs[lowest(this.sinking)];
    for (let set = withoutLowest(this.sinking); set; set = withoutLowest(set)) {
      const disc = this.discs[lowest(set)];
      if (disc.dropsAt < first.dropsAt) first = disc;
    }
    return first;
  }

  private setSinking(disc: Disc, sinking: boolean): void {
    disc.sinking = sinking;
    if (sinking) {
      disc.dropsAt = this.duration + FALL_SECONDS;
      this.sinking |= 1 << disc.index;
    } else {
      this.sinking &= ~(1 << disc.index);
    }
  }

  private drop(disc: Disc): void {
    this.observer?.beforeEvent(EventKind.drop, disc, disc);
    disc.setVelocity(0, 0);
    disc.pocketed = true;
    this.drops[this.dropCount++] = disc.index;
    this.schedule(disc);
  }

  /**
   * Slides a piece up to the present, and takes it out of both sets until it is scheduled again.
   */
  private advance(disc: Disc): void {
    disc.slideUntil(this.duration);
    this.sliding &= ~(1 << disc.index);
    this.resting &= ~(1 << disc.index);
  }

  /**
   * Predicts a sliding piece's next event, or for a piece at rest, which sliding pieces will hit
   * it.
   */
  private schedule(disc: Disc): void {
    const { discs } = this;
    this.observer?.afterEvent(disc);
    if (disc.speed > 0) {
      predictNextEvent(disc, discs, this.resting);
      for (
        let set = withOverlappingBoxes(disc, discs, this.sliding);
        set;
        set = withoutLowest(set)
      ) {
        predictSlidingContact(disc, discs[lowest(set)]);
      }
      this.sliding |= 1 << disc.index;
    } else if (!disc.pocketed) {
      for (let set = this.sliding; set; set = withoutLowest(set)) {
        predictRestingContact(discs[lowest(set)], disc);
      }
      this.resting |= 1 << disc.index;
    }
  }
}

/** What dropped, in order, in the latest stroke, which was played among `pieces`. */
export function pocketedKinds(
  { drops, dropCount }: Simulator,
  pieces: readonly Piece[],
): DiscKind[] {
  return Array.from(drops.subarray(0, dropCount), (index) => pieces.at(index)?.kind ?? 'striker');
}
