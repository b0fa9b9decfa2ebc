// A stroke recorded as straight segments and impacts, for the animation, the sounds and the guide.

import { distance, type Physics, type Piece, type PieceKind, type Point } from '../geometry';
import { type Edge, fromView, seenFrom } from '../seats';
import type { Stroke } from '../striker';
import { DECELERATION, type Disc, EventKind } from './disc';
import { Simulator } from './simulator';

/** A straight slide that begins at `time`, in seconds. At speed 0 it is a rest. */
interface Segment extends Point {
  time: number;
  speed: number;
  heading: Point;
  /** In radians a second, anticlockwise. It dies away with the speed. */
  spin: number;
}

export interface DiscPath {
  /** The piece's id, or `STRIKER_ID`. */
  id: number;
  kind: PieceKind | 'striker';
  segments: Segment[];
  /** When and where it was pocketed, how fast, and going which way. */
  drop?: Segment;
  /** Likewise, each time that it came back out over the rim of a real pocket. */
  rattles: Segment[];
}

export interface Impact extends Point {
  time: number;
  /** `corner` is the frame behind a real pocket, and `lip` its rim, for a piece on its way out. */
  against: 'piece' | 'frame' | 'pocket' | 'corner' | 'lip';
  /** One piece, or the two that met. The place is the centre of the first. */
  ids: number[];
  /** The closing speed, or the speed over the pocket, in mm/s. */
  speed: number;
}

/** A whole stroke, in board coordinates. */
export interface StrokeTrace {
  /** In seconds. */
  duration: number;
  /** The pieces in the order given, then the striker. */
  paths: DiscPath[];
  /** In order of time. */
  impacts: Impact[];
}

export const STRIKER_ID = -1;

const simulator = new Simulator();

/** Plays a stroke from `edge`, and records every piece's motion, to the end or until `isEnough`. */
export function traceStroke(
  pieces: readonly Piece[],
  edge: Edge,
  stroke: Stroke,
  physics?: Physics,
  isEnough?: (impacts: Impact[]) => boolean,
): StrokeTrace {
  const paths: DiscPath[] = pieces.map(({ id, kind, x, y }) => ({
    id,
    kind,
    segments: [{ time: 0, x, y, speed: 0, heading: { x: 0, y: 0 }, spin: 0 }],
    rattles: [],
  }));
  paths.push({ id: STRIKER_ID, kind: 'striker', segments: [], rattles: [] });
  const impacts: Impact[] = [];

  const segmentOf = (disc: Disc): Segment => ({
    time: disc.since,
    ...fromView(edge, disc),
    speed: disc.speed,
    heading: fromView(edge, { x: disc.ux, y: disc.uy }),
    spin: disc.rimSpeed() / disc.radius,
  });

  simulator.run(seenFrom(edge, pieces), stroke, physics, {
    beforeEvent(event, disc, other) {
      if (event === EventKind.stop || event === EventKind.rimIn) return;
      if (event === EventKind.drop) paths[disc.index].drop = segmentOf(disc);
      if (event === EventKind.rimOut) paths[disc.index].rattles.push(segmentOf(disc));
      impacts.push({
        time: disc.since,
        ...fromView(edge, disc),
        against: obstacleOf(event, disc),
        ids: [...new Set([disc, other])].map(({ index }) => paths[index].id),
        speed: impactSpeed(event, disc, other),
      });
    },
    afterEvent(disc) {
      paths[disc.index].segments.push(segmentOf(disc));
    },
    isDone: () => isEnough?.(impacts) ?? false,
  });
  return { duration: simulator.duration, paths, impacts };
}

function obstacleOf(event: EventKind, { sinking }: Disc): Impact['against'] {
  if (event === EventKind.piece) return 'piece';
  if (event === EventKind.drop) return 'pocket';
  if (event === EventKind.rimOut) return 'lip';
  return sinking ? 'corner' : 'frame';
}

function impactSpeed(event: EventKind, disc: Disc, other: Disc): number {
  if (event === EventKind.sideFrame) return Math.abs(disc.speed * disc.ux);
  if (event === EventKind.endFrame) return Math.abs(disc.speed * disc.uy);
  if (event !== EventKind.piece) return disc.speed;
  const vx = disc.speed * disc.ux - other.speed * other.ux;
  const vy = disc.speed * disc.uy - other.speed * other.uy;
  return Math.abs(vx * (other.x - disc.x) + vy * (other.y - disc.y)) / distance(disc, other);
}

/** The segment that a piece is on at `time`. */
export function segmentAt({ segments }: DiscPath, time: number): Segment {
  return segments.findLast((segment) => segment.time <= time) ?? segments[0];
}

/** Where a piece is at `time`. One that has dropped stays where it did so. */
export function pointAt(path: DiscPath, time: number): Point {
  const { x, y, speed, heading, time: since } = segmentAt(path, time);
  const elapsed = Math.min(Math.max(time - since, 0), speed / DECELERATION);
  const slid = (speed - (DECELERATION / 2) * elapsed) * elapsed;
  return { x: x + heading.x * slid, y: y + heading.y * slid };
}

/** How far a piece has turned by `time`, in radians, anticlockwise. */
export function angleAt({ segments }: DiscPath, time: number): number {
  let angle = 0;
  for (const [index, { time: since, speed, spin }] of segments.entries()) {
    if (since > time || spin === 0) continue;
    const elapsed = Math.min(time, segments.at(index + 1)?.time ?? time) - since;
    angle += spin * elapsed * (1 - (DECELERATION * elapsed) / (2 * speed));
  }
  return angle;
}
