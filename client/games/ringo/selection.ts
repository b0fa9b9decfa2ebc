import { useLayoutEffect, useState } from 'preact/hooks';
import type { Cell, Place } from '../../../games/ringo/cells';
import { findMove, type MoveProblem, movesOf, type RingoState } from '../../../games/ringo/match';
import { makePosition } from '../../../games/ringo/notation';
import type { RingoMove } from '../../../games/ringo/rules';

/** An illegal move that the player tried: why it is illegal, and where they tapped. */
export interface RejectedMove {
  code: MoveProblem['code'];
  place: Place;
}

/** The piece that the player has picked up, and the actions that taps, drags and keys share. */
export interface PieceSelection {
  /** The pieces that may be picked up: none while it is somebody else's turn. */
  pieces: Cell[];
  /** Every legal move, on the player's turn. */
  moves: RingoMove[];
  /** The selected piece. */
  held?: Cell;
  /** The last attempt, if it was illegal. */
  rejected?: RejectedMove;
  select: (cell: Cell) => void;
  /** Moves the held piece there if the rules allow it, and says whether they did. */
  moveTo: (place: Place) => boolean;
  deselect: () => void;
  /** Selects, moves or deselects, whichever a tap on that place means. */
  tap: (place: Place) => void;
}

export function usePieceSelection(
  G: RingoState,
  active: boolean,
  onMove: (move: RingoMove) => void,
): PieceSelection {
  const [{ held, rejected }, setState] = useState<Pick<PieceSelection, 'held' | 'rejected'>>({});
  const moves = active ? movesOf(G) : [];
  const pieces = moves.length > 0 ? G.board[G.board.toMove] : [];
  const deselect = () => setState({});
  const select = (cell: Cell) => setState({ held: cell });

  useLayoutEffect(deselect, [makePosition(G.board, G.options.rings), active]);

  function moveTo(place: Place): boolean {
    if (moves.length === 0) return false;
    const found = findMove(G, held ?? place, place);
    if ('code' in found) {
      setState({ rejected: { code: found.code, place } });
      return false;
    }
    deselect();
    onMove(found);
    return true;
  }

  function tap(place: Place): void {
    const own = pieces.find((cell) => cell === place);
    if (place === held) deselect();
    else if (own) select(own);
    else moveTo(place);
  }

  return { pieces, moves, held, rejected, select, moveTo, deselect, tap };
}

export function movesFrom({ moves }: PieceSelection, cell: Place | undefined): RingoMove[] {
  return moves.filter(({ from }) => from === cell);
}
