// A stroke recorded as straight segments and impacts, for the animation, the sounds and the guide.

import { distance, type Piece, type PieceKind, type Point } from '../geometry';
import { type Edge, fromView, seenFrom } from '../seats';
import type { Stroke } from '../striker';
import { DECELERATION, type Disc, EventKind } from './disc';
import { Simulator } from './simulator';

/** A straight slide that begins at `time`, in seconds. At speed 0 it is a rest. */
export interface Segment extends Point {
  time: number;
  speed: number;
  heading: Point;
}

export interface DiscPath {
  /** The piece's id, or `STRIKER_ID`. */
  id: number;
  kind: PieceKind | 'striker';
  segments: Segment[];
  /** When its centre crossed a pocket's rim, how fast, and going which way. */
  drop?: Segment;
}

export interface Impact extends Point {
  time: number;
  against: 'piece' | 'frame' | 'pocket';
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

/** Plays a stroke from `edge`, and records every piece's motion. */
export function traceStroke(pieces: readonly Piece[], edge: Edge, stroke: Stroke): StrokeTrace {
  const paths: DiscPath[] = pieces.map(({ id, kind, x, y }) => ({
    id,
    kind,
    segments: [{ time: 0, x, y, speed: 0, heading: { x: 0, y: 0 } }],
  }));
  paths.push({ id: STRIKER_ID, kind: 'striker', segments: [] });
  const impacts: Impact[] = [];

  const segmentOf = (disc: Disc): Segment => ({
    time: disc.since,
    ...fromView(edge, disc),
    speed: disc.speed,
    heading: fromView(edge, { x: disc.ux, y: disc.uy }),
  });

  simulator.run(seenFrom(edge, pieces), stroke, {
    beforeEvent(event, disc, other) {
      if (event === EventKind.stop) return;
      if (event === EventKind.pocket) paths[disc.index].drop = segmentOf(disc);
      impacts.push({
        time: disc.since,
        ...fromView(edge, disc),
        against:
          event === EventKind.piece ? 'piece' : event === EventKind.pocket ? 'pocket' : 'frame',
        ids: [...new Set([disc, other])].map(({ index }) => paths[index].id),
        speed: impactSpeed(event, disc, other),
      });
    },
    afterEvent(disc) {
      paths[disc.index].segments.push(segmentOf(disc));
    },
  });
  return { duration: simulator.duration, paths, impacts };
}

function impactSpeed(event: EventKind, disc: Disc, other: Disc): number {
  if (event === EventKind.sideFrame) return Math.abs(disc.speed * disc.ux);
  if (event === EventKind.endFrame) return Math.abs(disc.speed * disc.uy);
  if (event === EventKind.pocket) return disc.speed;
  const vx = disc.speed * disc.ux - other.speed * other.ux;
  const vy = disc.speed * disc.uy - other.speed * other.uy;
  return Math.abs(vx * (other.x - disc.x) + vy * (other.y - disc.y)) / distance(disc, other);
}

/** The segment that a piece is on at `time`. */
export function segmentAt({ segments }: DiscPath, time: number): Segment {
  return segments.findLast((segment) => segment.time <= time) ?? segments[0];
}

/** Where a piece is at `time`. One that has dropped stays at the pocket's rim. */
export function pointAt(path: DiscPath, time: number): Point {
  const { x, y, speed, heading, time: since } = segmentAt(path, time);
  const elapsed = Math.min(Math.max(time - since, 0), speed / DECELERATION);
  const slid = (speed - (DECELERATION / 2) * elapsed) * elapsed;
  return { x: x + heading.x * slid, y: y + heading.y * slid };
}
