// Names a stroke as players would, from how its coins came to be pocketed. Nothing is stored for
// this: the stroke is played again from the state before it.

import { shootersEdge } from './board';
import { distance, type PieceKind, POCKETS } from './geometry';
import {
  type DiscPath,
  type Impact,
  pointAt,
  segmentAt,
  STRIKER_ID,
  type StrokeTrace,
  traceStroke,
} from './physics/trace';
import { rulebookOf } from './rulebook';
import { seenFrom } from './seats';
import type { CarromState, DiscKind } from './state';
import type { Stroke } from './striker';

/** The ways to pot a coin, the most notable first. */
const SHOTS = [
  // The stroke that opens the rack.
  'break',
  // Another coin knocks it in.
  'combination',
  // The coin goes off the frame.
  'double',
  // The striker goes off the frame first.
  'rebound',
  // The striker or the coin goes off another piece.
  'glance',
  // The striker is played backwards.
  'back',
  // The striker meets the coin at an angle, or else full on.
  'cut',
  'straight',
] as const;
export type Shot = (typeof SHOTS)[number];

export interface Pot {
  id: number;
  kind: PieceKind;
  /** Every name that fits, in the order of `SHOTS`. There is always one. */
  shots: Shot[];
}

export interface StrokeDescription {
  /** The break, or else how the queen or the first own coin was potted, if either was. */
  shot: Shot | undefined;
  /** In the order of dropping. */
  pots: Pot[];
  /** What came back out of a pocket, and stayed out. */
  rattled: DiscKind[];
}

/** The cosine of the widest angle that still counts as straight, 15 degrees. */
const STRAIGHT = 0.966;
/** A touch of the frame this near to the pocket that the coin drops in, in mm, is part of going in. */
const POCKET_MOUTH = 70;
/** A coin that meets the frame at less than this sine, about 12 degrees, only runs along it. */
const ALONG_FRAME = 0.2;

export function describeStroke(before: CarromState, stroke: Stroke): StrokeDescription {
  const pieces = seenFrom(shootersEdge(before), before.pieces);
  const trace = traceStroke(pieces, 0, stroke, before);
  const isBreak = before.breakTries > 0 && trace.impacts.some(({ against }) => against === 'piece');

  const pots = trace.impacts.flatMap(({ against, ids }): Pot[] => {
    const index = pieces.findIndex(({ id }) => id === ids[0]);
    if (against !== 'pocket' || index < 0) return [];
    const { id, kind } = pieces[index];
    const fits = { break: isBreak, back: stroke.vy < 0, ...routeOf(trace.paths[index], trace) };
    return [{ id, kind, shots: SHOTS.filter((shot) => fits[shot]) }];
  });
  const own: readonly PieceKind[] = rulebookOf(before).ownColours(before);
  const named =
    pots.find(({ kind }) => kind === 'queen') ?? pots.find(({ kind }) => own.includes(kind));
  return {
    shot: isBreak ? 'break' : named?.shots[0],
    pots,
    rattled: trace.paths
      .filter(({ rattles, drop }) => rattles.length > 0 && !drop)
      .map(({ kind }) => kind),
  };
}

/** How a pocketed coin was set moving, and what it met on its way. */
function routeOf(
  coin: DiscPath,
  { paths, impacts, duration }: StrokeTrace,
): Record<Exclude<Shot, 'break' | 'back'>, boolean> {
  const [hit, ...later] = impacts.filter(({ ids }) => ids.includes(coin.id));
  const lead = impacts.slice(0, impacts.indexOf(hit)).filter(({ ids }) => ids.includes(STRIKER_ID));
  const end = pointAt(coin, duration);
  const pocket = POCKETS.reduce((a, b) => (distance(a, end) < distance(b, end) ? a : b));
  const onTheWay = later.filter((impact) => distance(impact, pocket) > POCKET_MOUTH);

  const direct = hit.ids.includes(STRIKER_ID);
  const full = direct && fullness(hit, paths[paths.length - 1], coin) >= STRAIGHT;
  const isOffOtherPiece = ({ against, ids }: Impact): boolean =>
    against === 'piece' && !(ids.includes(STRIKER_ID) && ids.includes(coin.id));
  return {
    combination: !direct,
    double: onTheWay.some(
      ({ against, speed, time }) =>
        against === 'frame' && speed > ALONG_FRAME * segmentAt(coin, time).speed,
    ),
    rebound: lead.length > 0 && lead[0].against !== 'piece',
    glance: onTheWay.some(isOffOtherPiece) || (direct && lead.some(isOffOtherPiece)),
    cut: direct && !full,
    straight: full,
  };
}

/** The cosine of the angle between the striker's course and the line of centres at `hit`. */
function fullness({ time }: Impact, striker: DiscPath, coin: DiscPath): number {
  const { heading } =
    striker.segments.findLast((segment) => segment.time < time) ?? striker.segments[0];
  const [from, to] = [pointAt(striker, time), pointAt(coin, time)];
  return (heading.x * (to.x - from.x) + heading.y * (to.y - from.y)) / distance(from, to);
}
