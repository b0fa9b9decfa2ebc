import { useLayoutEffect, useState } from 'preact/hooks';
import type { Cell, Place } from '../../../games/ringo/cells';
import { movesOf, type RingoState } from '../../../games/ringo/match';
import { makePosition } from '../../../games/ringo/notation';
import {
  applyMove,
  legalMoves,
  occupant,
  opponent,
  type RingoMove,
  type Side,
} from '../../../games/ringo/rules';
import { type Obstacle, whyNoMove, whyStuck } from './obstacles';

/** The piece that the player has picked up, and the actions that taps, drags and keys share. */
export interface PieceSelection {
  /** The side that is played here, or else the one to move. */
  side: Side;
  /** The pieces that may be picked up. */
  pieces: Cell[];
  /** Every legal move on the player's turn, and before it every move that may become legal. */
  moves: RingoMove[];
  /** Whether a move would be a premove. */
  early: boolean;
  /** The selected piece. */
  held?: Cell;
  /** The rules that stand against the last attempt, if it was illegal. */
  rejected?: Obstacle[];
  /** The move that has been chosen, and waits to be played. */
  pending?: RingoMove;
  select: (cell: Cell) => void;
  /** Moves the held piece there if the rules allow it, and says whether they did. */
  moveTo: (place: Place) => boolean;
  /** Lets go of the held piece, and cancels a pending move. */
  deselect: () => void;
  /** Selects, moves or deselects, whichever a tap on that place means. */
  tap: (place: Place) => void;
}

interface Waiting extends Pick<PieceSelection, 'pending'> {
  /** The side that may choose a premove. */
  premover?: Side;
  onCancel?: () => void;
}

/** The moves of the side that waits: those that it has now, or would have after any reply. */
export function premovesOf(G: RingoState): RingoMove[] {
  const passed = { ...G.board, toMove: opponent(G.board.toMove) };
  const boards = [passed, ...movesOf(G).map((reply) => applyMove(G.board, reply))];
  const moves = boards.flatMap((board) => legalMoves(board, G.options));
  return [...new Map(moves.map(({ from, to }) => [from + to, { from, to }])).values()];
}

export function usePieceSelection(
  G: RingoState,
  active: boolean,
  onMove: (move: RingoMove) => void,
  { premover, pending, onCancel }: Waiting = {},
): PieceSelection {
  const [state, setState] = useState<Pick<PieceSelection, 'held' | 'rejected'>>({});
  const side = premover ?? G.board.toMove;
  const board = { ...G.board, toMove: side };
  const early = premover !== undefined;
  // A prerendered board takes no drag, so it offers no move. Its taps are kept for later.
  const isIdle = (!active && !early) || import.meta.env.PRERENDER;
  const moves = isIdle ? [] : side === G.board.toMove ? movesOf(G) : premovesOf(G);
  const pieces = moves.length > 0 ? board[side] : [];
  // A piece stays in the hand while the other side moves, unless that takes it.
  const held = pieces.find((cell) => cell === state.held);
  useLayoutEffect(() => setState({ held }), [makePosition(G.board, G.options.rings), side, active]);

  function change(next: typeof state): void {
    if (pending) onCancel?.();
    setState(next);
  }
  const deselect = () => change({});

  function select(cell: Cell): void {
    const canMove = moves.some(({ from }) => from === cell);
    change({ held: cell, rejected: canMove ? undefined : whyStuck(board, G.options, cell) });
  }

  function moveTo(place: Place): boolean {
    const move = moves.find(({ from, to }) => from === held && to === place);
    if (move) {
      deselect();
      onMove(move);
    } else if (moves.length > 0) {
      change({ rejected: [whyNoMove(board, G.options, held, place)] });
    } else if (occupant(board, place) === opponent(side) && movesOf(G).length > 0) {
      change({ rejected: ['not-to-move'] });
    }
    return move !== undefined;
  }

  function tap(place: Place): void {
    const own = pieces.find((cell) => cell === place);
    if (own && own !== held) select(own);
    else if (own || pending) deselect();
    else moveTo(place);
  }

  return { ...state, side, pieces, moves, early, held, pending, select, moveTo, deselect, tap };
}

export function movesFrom({ moves }: PieceSelection, cell: Place | undefined): RingoMove[] {
  return moves.filter(({ from }) => from === cell);
}
