/** Which rule to name when a move is illegal. The rules give the first that fails, not the plainest. */
import {
  CASTLE,
  type Cell,
  DIRECTIONS,
  landing,
  neighbour,
  type Place,
  ringOf,
} from '../../../games/ringo/cells';
import type { MoveProblem } from '../../../games/ringo/match';
import { type Board, judgeMove, occupant, type Variant } from '../../../games/ringo/rules';

export type Obstacle = MoveProblem['code'] | 'not-to-move' | 'stuck' | 'crowded';

/** Why the side to move cannot go to a place or, with no piece in hand, pick up what is there. */
export function whyNoMove(
  board: Board,
  variant: Variant,
  from: Cell | undefined,
  to: Place,
): Obstacle {
  const code = judgeMove(board, variant, from ?? to, to) as Obstacle;
  if (!from) return code;
  if (board.toMove === 'defenders' && to === CASTLE) return 'defender-in-castle';
  if (board.toMove === 'attackers' && ringOf(to) > ringOf(from)) return 'attacker-outward';
  // An enemy next door may be tapped in order to capture it.
  const direction = DIRECTIONS.find((way) => neighbour(from, way, variant.rings) === to);
  if (!direction || !occupant(board, to)) return code;
  const jump = judgeMove(board, variant, from, landing(from, direction, variant.rings));
  const rules: Obstacle[] = ['jump-over-neutral', 'jump-into-castle', 'neutral-limit'];
  return rules.find((rule) => rule === jump) ?? code;
}

/** What stops a piece that has no move, in each direction. */
export function whyStuck(board: Board, variant: Variant, from: Cell): Obstacle[] {
  const obstacles = DIRECTIONS.flatMap((way) => neighbour(from, way, variant.rings) ?? [])
    .map((to) => whyNoMove(board, variant, from, to))
    .map((obstacle) => (obstacle === 'occupied' ? 'crowded' : obstacle));
  return ['stuck', ...new Set(obstacles)];
}
