// A stroke's animation as a pure function of time, so that a late or skipped frame shows the right
// picture.

import { type Piece, POCKET_OFFSET, type Point } from '../../../games/carrom/geometry';
import {
  type DiscPath,
  pointAt,
  STRIKER_ID,
  type StrokeTrace,
} from '../../../games/carrom/physics/trace';
import type { Sprite } from './drawing/Disc';
import { clamp, lerp } from './maths';

/** All that is needed to animate a stroke, turned to the viewer's side of the board. */
export interface StrokeAnimation {
  trace: StrokeTrace;
  /** The pieces once the stroke has been judged. */
  after: Piece[];
  racked: boolean;
  /** From the flick until the board shows `after`, in seconds. */
  seconds: number;
}

const DROP_SECONDS = 0.28;
const LIFT_SECONDS = 0.25;
const LANDING_SECONDS = 0.4;

/** How far `time` is through a movement, from 0 to 1, slowing towards the end. */
export function easeOut(time: number, start: number, seconds: number): number {
  return 1 - (1 - clamp((time - start) / seconds, 0, 1)) ** 2;
}

function pocketNear({ x, y }: Point): Point {
  return { x: Math.sign(x) * POCKET_OFFSET, y: Math.sign(y) * POCKET_OFFSET };
}

function slidingSprites(path: DiscPath, time: number): Sprite[] {
  const { id, kind, drop } = path;
  if (!drop || time < drop.time) return [{ id, kind, ...pointAt(path, time) }];
  if (time >= drop.time + DROP_SECONDS) return [];
  const pocket = pocketNear(drop);
  const across = easeOut(time, drop.time, DROP_SECONDS / 3);
  const depth = (time - drop.time) / DROP_SECONDS;
  return [
    {
      id,
      kind,
      x: lerp(drop.x, pocket.x, across),
      y: lerp(drop.y, pocket.y, across),
      scale: lerp(1, 0.6, depth),
      opacity: 1 - depth * depth,
    },
  ];
}

/**
 * Returned or racked pieces as they are lowered onto the board, `time` seconds after they appear.
 */
function landingSprites(pieces: Piece[], time: number): Sprite[] {
  if (time <= 0) return [];
  const down = easeOut(time, 0, LANDING_SECONDS);
  return pieces.map((piece) => ({
    ...piece,
    id: `landing ${piece.id}`,
    scale: lerp(1.7, 1, down),
    opacity: down,
  }));
}

/** What to draw `time` seconds after the flick. */
export function spritesAt(
  { trace, after, racked, seconds }: StrokeAnimation,
  time: number,
): Sprite[] {
  const landsAt = seconds - LANDING_SECONDS;
  const stays = ({ id }: Piece): boolean =>
    !racked && trace.paths.some((path) => path.id === id && !path.drop);
  const remaining = trace.paths.flatMap((path) => {
    const sweptAt = racked ? landsAt - LIFT_SECONDS : Infinity;
    const liftedAt = path.id === STRIKER_ID ? trace.duration : sweptAt;
    const lifted = easeOut(time, liftedAt, LIFT_SECONDS);
    return slidingSprites(path, time).map((sprite) => ({
      ...sprite,
      opacity: (sprite.opacity ?? 1) * (1 - lifted),
    }));
  });
  const returning = after.filter((piece) => !stays(piece));
  return [...remaining, ...landingSprites(returning, time - landsAt)];
}
