import { type Edge, seenFrom, toTable } from '../seats';
import type { Stroke } from '../striker';
import { distance, type Kind, type Piece, type Point } from '../geometry';
import { DECELERATION, type Disc, Next } from './disc';
import { Simulator } from './simulator';

/** A straight slide that begins at `time`, in seconds. At speed 0 it is a rest. */
export interface Leg extends Point {
  time: number;
  speed: number;
  heading: Point;
}

export interface Path {
  /** The piece's id, or `STRIKER_ID`. */
  id: number;
  kind: Kind | 'striker';
  legs: Leg[];
  /** When its centre crossed a pocket's rim, how fast, and going which way. */
  drop?: Leg;
}

export interface Impact extends Point {
  time: number;
  against: 'piece' | 'frame' | 'pocket';
  /** One piece, or the two that met. The place is the centre of the first. */
  ids: number[];
  /** The closing speed, or the speed over the pocket, in mm/s. */
  speed: number;
}

/** A whole stroke, in table coordinates. */
export interface Trace {
  /** In seconds. */
  duration: number;
  /** The pieces in the order given, then the striker. */
  paths: Path[];
  /** In order of time. */
  impacts: Impact[];
}

export const STRIKER_ID = -1;

const simulator = new Simulator();

/** Plays a stroke from `edge`, and keeps all that it takes to show it. */
export function traceStroke(pieces: readonly Piece[], edge: Edge, stroke: Stroke): Trace {
  const paths: Path[] = pieces.map(({ id, kind, x, y }) => ({
    id,
    kind,
    legs: [{ time: 0, x, y, speed: 0, heading: { x: 0, y: 0 } }],
  }));
  paths.push({ id: STRIKER_ID, kind: 'striker', legs: [] });
  const impacts: Impact[] = [];

  const legOf = (disc: Disc): Leg => ({
    time: disc.since,
    ...toTable(edge, disc),
    speed: disc.speed,
    heading: toTable(edge, { x: disc.ux, y: disc.uy }),
  });

  simulator.run(seenFrom(edge, pieces), stroke, {
    before(event, disc, other) {
      if (event === Next.stop) return;
      if (event === Next.pocket) paths[disc.index].drop = legOf(disc);
      impacts.push({
        time: disc.since,
        ...toTable(edge, disc),
        against: event === Next.piece ? 'piece' : event === Next.pocket ? 'pocket' : 'frame',
        ids: [...new Set([disc, other])].map(({ index }) => paths[index].id),
        speed: impactSpeed(event, disc, other),
      });
    },
    after(disc) {
      paths[disc.index].legs.push(legOf(disc));
    },
  });
  return { duration: simulator.duration, paths, impacts };
}

function impactSpeed(event: Next, disc: Disc, other: Disc): number {
  if (event === Next.sideFrame) return Math.abs(disc.speed * disc.ux);
  if (event === Next.endFrame) return Math.abs(disc.speed * disc.uy);
  if (event === Next.pocket) return disc.speed;
  const vx = disc.speed * disc.ux - other.speed * other.ux;
  const vy = disc.speed * disc.uy - other.speed * other.uy;
  return Math.abs(vx * (other.x - disc.x) + vy * (other.y - disc.y)) / distance(disc, other);
}

/** The leg that a piece is on at `time`. */
export function legAt({ legs }: Path, time: number): Leg {
  return legs.findLast((leg) => leg.time <= time) ?? legs[0];
}

/** Where a piece is at `time`. One that has dropped stays at the pocket's rim. */
export function placeAt(path: Path, time: number): Point {
  const { x, y, speed, heading, time: since } = legAt(path, time);
  const elapsed = Math.min(Math.max(time - since, 0), speed / DECELERATION);
  const slid = (speed - (DECELERATION / 2) * elapsed) * elapsed;
  return { x: x + heading.x * slid, y: y + heading.y * slid };
}
