import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { CASTLE, type Place } from '../../../games/ringo/cells';
import { makePosition } from '../../../games/ringo/notation';
import { applyMove, occupant, type RingoMove } from '../../../games/ringo/rules';
import { playTones, type Tone } from '../../ui/tones';
import { centreOf, type Point } from './geometry';
import { lineBetween, routeOf } from './route';
import type { BoardSnapshot } from './snapshot';

const STEP_MS = 240;
const JUMP_MS = 380;
const DROP_MS = 90;
const CAPTURE_MS = 320;

/** The sound of a piece landing on wood: a low thump and a short click together. */
function knock(pitch: number, delaySeconds: number): Tone[] {
  return [
    { hertz: 210 * pitch, endHertz: 130 * pitch, seconds: 0.1, volume: 0.3, delaySeconds },
    { hertz: 880 * pitch, seconds: 0.03, volume: 0.1, wave: 'triangle', delaySeconds },
  ];
}

function playMoveSound({ to, captured }: RingoMove, delaySeconds: number): void {
  playTones(...knock(to === CASTLE ? 0.75 : 1, delaySeconds));
  if (captured) playTones(...knock(1.4, delaySeconds + 0.08));
}

const positionText = ({ board, rings }: BoardSnapshot) => makePosition(board, rings);

/** The move that turns one snapshot into the next, if a single move does. */
function moveBetween(earlier: BoardSnapshot, later: BoardSnapshot): RingoMove | undefined {
  const move = later.lastMove;
  if (!move || earlier.leg !== later.leg) return undefined;
  if (occupant(earlier.board, move.from) !== move.side) return undefined;
  const result = { ...earlier, board: applyMove(earlier.board, move) };
  return positionText(result) === positionText(later) ? move : undefined;
}

/** The piece drawn on a place. Of two in the castle, it is the one that arrived last. */
function pieceOn(layer: Element, place: Place): Element | undefined {
  return [...layer.querySelectorAll(`[data-place="${place}"] > g`)].at(-1);
}

/** Moves a piece along a route. It is already drawn at the end, so an interruption is harmless. */
function glide(piece: Element | undefined, route: Point[], duration: number, lift: number): void {
  const end = route[route.length - 1];
  const frames = route.map(({ x, y }, index) => {
    const height = lift * Math.sin((Math.PI * index) / (route.length - 1));
    return { transform: `translate(${x - end.x}px, ${y - end.y}px) scale(${1 + height})` };
  });
  piece?.animate(frames, { duration, easing: 'ease-in-out' });
}

/** Animates a move, and returns the milliseconds until the piece lands. */
function playForward(layer: Element, move: RingoMove, rings: number, drop?: Point): number {
  const mover = pieceOn(layer, move.to);
  const duration = drop ? DROP_MS : move.captured ? JUMP_MS : STEP_MS;
  if (drop) glide(mover, lineBetween(drop, centreOf(move.to, rings)), duration, 0);
  else glide(mover, routeOf(move, rings), duration, move.captured ? 0.4 : 0.1);

  layer.querySelector('.ringo-fallen')?.animate(
    [
      { opacity: 1, transform: 'scale(1)' },
      { opacity: 0, transform: 'scale(1.6)' },
    ],
    { delay: duration * 0.7, duration: CAPTURE_MS, fill: 'backwards', easing: 'ease-out' },
  );
  return duration;
}

function playBackward(layer: Element, move: RingoMove, rings: number): void {
  glide(pieceOn(layer, move.from), routeOf(move, rings).toReversed(), STEP_MS, 0.1);
  if (!move.captured) return;
  pieceOn(layer, move.captured)?.animate({ opacity: [0, 0, 1] }, STEP_MS);
}

/**
 * Animates the pieces under the returned ref when the snapshot goes one move forward or back.
 * Any other change shows at once. `takeDrop` says where a dragged piece was let go, if it was.
 */
export function useMoveAnimation(
  snapshot: BoardSnapshot,
  takeDrop: () => Point | undefined,
): RefObject<SVGGElement | null> {
  const layer = useRef<SVGGElement>(null);
  const shown = useRef(snapshot);
  const wasSeen = useRef(true);

  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = snapshot;
    if (!layer.current || positionText(before) === positionText(snapshot)) return;

    const drop = takeDrop();
    const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;
    const made = moveBetween(before, snapshot);
    // A move that came while the page was hidden is taken back only to be shown again.
    const undone = wasSeen.current && moveBetween(snapshot, before);
    wasSeen.current = !document.hidden;
    if (made) {
      const landsInMs = reducedMotion ? 0 : playForward(layer.current, made, snapshot.rings, drop);
      playMoveSound(made, landsInMs / 1000);
    } else if (undone && !reducedMotion) {
      playBackward(layer.current, undone, snapshot.rings);
    }
  });

  return layer;
}
