// Checks a traced stroke against the laws of motion, without the simulator's own predictions.

import {
  COIN_RADIUS,
  distance,
  HALF_SURFACE,
  POCKET_RADIUS,
  POCKETS,
  STRIKER_RADIUS,
} from '../../../games/carrom/geometry';
import { COIN_MASS, DECELERATION, STRIKER_MASS } from '../../../games/carrom/physics/disc';
import { pointAt } from '../../../games/carrom/physics/trace';

const TOLERANCE = 1e-6;
/** No overlap deeper than this, in mm, can fall between two checks of a pair. */
const UNSEEN_OVERLAP = 0.05;

const FALL_SECONDS = { forgiving: 0, real: 0.029 };

const radiusOf = ({ kind }) => (kind === 'striker' ? STRIKER_RADIUS : COIN_RADIUS);
const massOf = ({ kind }) => (kind === 'striker' ? STRIKER_MASS : COIN_MASS);
const speedAt = (segment, time) =>
  Math.max(segment.speed - DECELERATION * (time - segment.time), 0);

/** The first thing wrong with a trace, in words, or undefined. */
export function faultIn({ paths }, pockets = 'forgiving') {
  for (const [index, path] of paths.entries()) {
    const fault = faultInPath(path) ?? faultAtPockets(path, FALL_SECONDS[pockets]);
    if (fault) return `piece ${path.id} ${fault}`;
    const met = paths.slice(0, index).find((other) => overlap(path, other));
    if (met) return `pieces ${path.id} and ${met.id} overlap`;
  }
  return gainsEnergy(paths) ? 'energy is gained' : undefined;
}

function faultInPath(path) {
  const { segments } = path;
  if (segments.at(-1).speed !== 0) return 'never stops';
  for (const [index, segment] of segments.entries()) {
    const reach = Math.max(Math.abs(segment.x), Math.abs(segment.y)) + radiusOf(path);
    if (!(reach <= HALF_SURFACE + TOLERANCE)) return 'leaves the board';
    if (index === 0) continue;
    const previous = segments[index - 1];
    if (segment.time < previous.time) return 'goes back in time';
    if (distance(pointAt({ segments: [previous] }, segment.time), segment) > TOLERANCE)
      return 'jumps';
  }
  return undefined;
}

function faultAtPockets(path, fallSeconds) {
  const stays = staysOverPockets(path, POCKET_RADIUS - TOLERANCE);
  if (stays.some(([from, to]) => to - from > fallSeconds + TOLERANCE)) return 'stays over a pocket';
  if (!path.drop) return undefined;
  const [from, to] = staysOverPockets(path, POCKET_RADIUS + TOLERANCE).at(-1) ?? [];
  if (!(to >= path.drop.time - TOLERANCE)) return 'drops where there is no pocket';
  return to - from < fallSeconds - TOLERANCE ? 'drops too soon' : undefined;
}

/** The unbroken spans of time in which a piece's centre is within `radius` of a pocket's. */
function staysOverPockets({ segments, drop }, radius) {
  const stays = [];
  for (const [index, segment] of segments.entries()) {
    const until = segments[index + 1]?.time ?? drop?.time ?? Infinity;
    for (const pocket of POCKETS) {
      const [enters, leaves] = timesWithin(segment, pocket, radius) ?? [Infinity, 0];
      const [from, to] = [segment.time + enters, Math.min(segment.time + leaves, until)];
      if (from > to) continue;
      if (stays.at(-1)?.[1] >= from - 1e-9) stays.at(-1)[1] = to;
      else stays.push([from, to]);
    }
  }
  return stays;
}

/** How long after its start a slide that nothing ends comes within `radius`, and leaves again. */
function timesWithin(segment, pocket, radius) {
  const { x, y, speed, heading } = segment;
  const apart = distance(segment, pocket);
  if (speed === 0) return apart < radius ? [0, Infinity] : undefined;
  const along = (pocket.x - x) * heading.x + (pocket.y - y) * heading.y;
  const halfChord = Math.sqrt(radius ** 2 - apart ** 2 + along ** 2);
  if (!(along + halfChord > 0)) return undefined;
  const timeToRun = (run) => {
    const left = speed ** 2 - 2 * DECELERATION * run;
    return left < 0 ? Infinity : (speed - Math.sqrt(left)) / DECELERATION;
  };
  const enters = timeToRun(Math.max(along - halfChord, 0));
  return enters === Infinity ? undefined : [enters, timeToRun(along + halfChord)];
}

/**
 * Whether two pieces ever overlap. It checks again before their speeds could have closed the gap.
 */
function overlap(one, other) {
  const end = Math.min(one.drop?.time ?? Infinity, other.drop?.time ?? Infinity);
  const reach = radiusOf(one) + radiusOf(other);
  let [mine, theirs] = [0, 0];
  for (let time = 0; time < end;) {
    while (one.segments[mine + 1]?.time <= time) mine++;
    while (other.segments[theirs + 1]?.time <= time) theirs++;
    const [a, b] = [one.segments[mine], other.segments[theirs]];
    const gap = distance(slid(a, time), slid(b, time)) - reach;
    if (!(gap > -TOLERANCE)) return true;
    time = Math.min(
      time + (gap + UNSEEN_OVERLAP) / (speedAt(a, time) + speedAt(b, time)),
      one.segments[mine + 1]?.time ?? Infinity,
      other.segments[theirs + 1]?.time ?? Infinity,
    );
  }
  return false;
}

function slid(segment, time) {
  const now = speedAt(segment, time);
  const run = (segment.speed * segment.speed - now * now) / (2 * DECELERATION);
  return { x: segment.x + segment.heading.x * run, y: segment.y + segment.heading.y * run };
}

function energyAt(path, segment, time) {
  if (segment.speed === 0) return 0;
  const speed = speedAt(segment, time);
  const spin = (segment.spin * speed) / segment.speed;
  const inertia = (massOf(path) * radiusOf(path) ** 2) / 2;
  return (massOf(path) * speed ** 2 + inertia * spin ** 2) / 2;
}

function gainsEnergy(paths) {
  const gainAt = new Map();
  for (const path of paths) {
    for (let index = 1; index < path.segments.length; index++) {
      const [before, after] = path.segments.slice(index - 1, index + 1);
      const { time } = after;
      const gain = energyAt(path, after, time) - energyAt(path, before, time);
      gainAt.set(time, (gainAt.get(time) ?? 0) + gain);
    }
  }
  // In g·mm²/s². A full stroke starts with 120 million.
  return [...gainAt.values()].some((gain) => gain > 1e-4);
}
