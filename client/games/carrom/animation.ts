// A stroke's animation as a pure function of time, so that a late or skipped frame shows the right
// picture.

import { type Piece, POCKET_OFFSET, type Point } from '../../../games/carrom/geometry';
import {
  angleAt,
  type DiscPath,
  pointAt,
  STRIKER_ID,
  type StrokeTrace,
} from '../../../games/carrom/physics/trace';
import { MAX_SPEED } from '../../../games/carrom/striker';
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
/** A rattle is over in a frame or two, so the piece and the pocket go on showing it for this long. */
const RATTLE_SECONDS = 0.5;
const WOBBLES_A_SECOND = 11;
/** How far a piece that drops at full speed is thrown about in the pocket, in mm. */
const MOST_SHAKE = 14;

/** How far `time` is through a movement, from 0 to 1, slowing towards the end. */
export function easeOut(time: number, start: number, seconds: number): number {
  return 1 - (1 - clamp((time - start) / seconds, 0, 1)) ** 2;
}

function pocketNear({ x, y }: Point): Point {
  return { x: Math.sign(x) * POCKET_OFFSET, y: Math.sign(y) * POCKET_OFFSET };
}

/** A swing between -1 and 1 that begins at `start` and has died away `seconds` later. */
function wobble(time: number, start: number, seconds: number): number {
  const left = 1 - clamp((time - start) / seconds, 0, 1);
  return left * Math.sin(2 * Math.PI * WOBBLES_A_SECOND * (time - start));
}

/** `shaken` is whether the piece hits the corner behind a real pocket. */
function slidingSprites(path: DiscPath, time: number, shaken: boolean): Sprite[] {
  const { id, kind, drop } = path;
  if (!drop || time < drop.time) {
    const rattle = path.rattles.findLast((each) => each.time <= time);
    const hop = rattle && { scale: 1 + 0.3 * Math.abs(wobble(time, rattle.time, RATTLE_SECONDS)) };
    return [{ id, kind, ...pointAt(path, time), ...hop }];
  }
  if (time >= drop.time + DROP_SECONDS) return [];
  const pocket = pocketNear(drop);
  const across = easeOut(time, drop.time, DROP_SECONDS / 3);
  const depth = (time - drop.time) / DROP_SECONDS;
  const shake = shaken
    ? MOST_SHAKE * Math.sqrt(drop.speed / MAX_SPEED) * wobble(time, drop.time, DROP_SECONDS)
    : 0;
  return [
    {
      id,
      kind,
      x: lerp(drop.x, pocket.x, across) + shake * drop.heading.x,
      y: lerp(drop.y, pocket.y, across) + shake * drop.heading.y,
      scale: lerp(1, 0.6, depth),
      opacity: 1 - depth * depth,
    },
  ];
}

/** Returned or racked pieces being lowered onto the board, `time` seconds after they appear. */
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

/** A ring that spreads from a pocket which has thrown a piece out. */
export interface Ripple extends Point {
  /** From 0 to 1. */
  spread: number;
}

export function ripplesAt({ paths }: StrokeTrace, time: number): Ripple[] {
  return paths
    .flatMap(({ rattles }) => rattles)
    .filter((rattle) => time >= rattle.time && time < rattle.time + RATTLE_SECONDS)
    .map((rattle) => ({
      ...pocketNear(rattle),
      spread: easeOut(time, rattle.time, RATTLE_SECONDS),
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
    const shaken = trace.impacts.some(
      ({ against, ids }) => against === 'corner' && ids[0] === path.id,
    );
    return slidingSprites(path, time, shaken).map((sprite) => ({
      ...sprite,
      angle: angleAt(path, time),
      opacity: (sprite.opacity ?? 1) * (1 - lifted),
    }));
  });
  const returning = after.filter((piece) => !stays(piece));
  return [...remaining, ...landingSprites(returning, time - landsAt)];
}
