// A move as a pure function of time, so that a late or skipped frame shows the right picture.

import { type Path, placeAt, STRIKER_ID, type Trace } from '../../../games/carrom/physics/trace';
import { type Piece, POCKET_OFFSET, type Point } from '../../../games/carrom/geometry';
import type { Sprite } from './drawing/Disc';
import { between, clamp } from './maths';

/** A stroke from start to end, as it lies on the screen. */
export interface Script {
  trace: Trace;
  /** The pieces once the stroke has been judged. */
  after: Piece[];
  racked: boolean;
  /** From the flick until the table shows `after`, in seconds. */
  seconds: number;
}

const DROP_SECONDS = 0.28;
const LIFT_SECONDS = 0.25;
const LANDING_SECONDS = 0.4;

/** How far `time` is through a movement, from 0 to 1, slowing towards the end. */
export function progress(time: number, start: number, seconds: number): number {
  return 1 - (1 - clamp((time - start) / seconds, 0, 1)) ** 2;
}

function pocketNear({ x, y }: Point): Point {
  return { x: Math.sign(x) * POCKET_OFFSET, y: Math.sign(y) * POCKET_OFFSET };
}

function sliding(path: Path, time: number): Sprite[] {
  const { id, kind, drop } = path;
  if (!drop || time < drop.time) return [{ id, kind, ...placeAt(path, time) }];
  if (time >= drop.time + DROP_SECONDS) return [];
  const pocket = pocketNear(drop);
  const across = progress(time, drop.time, DROP_SECONDS / 3);
  const depth = (time - drop.time) / DROP_SECONDS;
  return [
    {
      id,
      kind,
      x: between(drop.x, pocket.x, across),
      y: between(drop.y, pocket.y, across),
      scale: between(1, 0.6, depth),
      opacity: 1 - depth * depth,
    },
  ];
}

/** Pieces that are put down by hand, `time` seconds after they come into view. */
function landing(pieces: Piece[], time: number): Sprite[] {
  if (time <= 0) return [];
  const down = progress(time, 0, LANDING_SECONDS);
  return pieces.map((piece) => ({
    ...piece,
    id: `landing ${piece.id}`,
    scale: between(1.7, 1, down),
    opacity: down,
  }));
}

export function sceneAt({ trace, after, racked, seconds }: Script, time: number): Sprite[] {
  const landsAt = seconds - LANDING_SECONDS;
  const stays = ({ id }: Piece): boolean =>
    !racked && trace.paths.some((path) => path.id === id && !path.drop);
  const left = trace.paths.flatMap((path) => {
    const sweptAt = racked ? landsAt - LIFT_SECONDS : Infinity;
    const liftedAt = path.id === STRIKER_ID ? trace.duration : sweptAt;
    const lifted = progress(time, liftedAt, LIFT_SECONDS);
    return sliding(path, time).map((sprite) => ({
      ...sprite,
      opacity: (sprite.opacity ?? 1) * (1 - lifted),
    }));
  });
  const returning = after.filter((piece) => !stays(piece));
  return [...left, ...landing(returning, time - landsAt)];
}
