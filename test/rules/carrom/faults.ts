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

const radiusOf = ({ kind }) => (kind === 'striker' ? STRIKER_RADIUS : COIN_RADIUS);
const massOf = ({ kind }) => (kind === 'striker' ? STRIKER_MASS : COIN_MASS);
const speedAt = (segment, time) =>
  Math.max(segment.speed - DECELERATION * (time - segment.time), 0);

/** The first thing wrong with a trace, in words, or undefined. */
export function faultIn({ paths }) {
  for (const [index, path] of paths.entries()) {
    const fault = faultInPath(path);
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
    if (POCKETS.some((pocket) => crosses(previous, segment, pocket))) return 'slides over a pocket';
  }
  const atRim = POCKETS.some(
    (pocket) => distance(pocket, segments.at(-1)) < POCKET_RADIUS + TOLERANCE,
  );
  return path.drop && !atRim ? 'drops where there is no pocket' : undefined;
}

function crosses(from, to, pocket) {
  const { x, y } = from.heading;
  const along = (pocket.x - from.x) * x + (pocket.y - from.y) * y;
  const run = Math.min(Math.max(along, 0), distance(from, to));
  return distance({ x: from.x + x * run, y: from.y + y * run }, pocket) < POCKET_RADIUS - TOLERANCE;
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

function gainsEnergy(paths) {
  const gainAt = new Map();
  for (const path of paths) {
    for (let index = 1; index < path.segments.length; index++) {
      const { time, speed } = path.segments[index];
      const before = speedAt(path.segments[index - 1], time);
      const gain = (massOf(path) * (speed * speed - before * before)) / 2;
      gainAt.set(time, (gainAt.get(time) ?? 0) + gain);
    }
  }
  // In g·mm²/s². A full stroke starts with 120 million.
  return [...gainAt.values()].some((gain) => gain > 1e-4);
}
