import { useLayoutEffect, useState } from 'preact/hooks';
import type { Cell, Place } from '../../../../games/ringo/cells';
import {
  findMove,
  type MoveProblem,
  movesOf,
  type RingoState,
} from '../../../../games/ringo/match';
import { makePosition } from '../../../../games/ringo/notation';
import type { RingoMove } from '../../../../games/ringo/rules';

export interface Refusal {
  code: MoveProblem['code'];
  place: Place;
}

/** The making of a move, which taps, drags and keys all go through. */
export interface Hand {
  /** The pieces that may be picked up: none while it is somebody else's turn. */
  pieces: Cell[];
  /** Every legal move, on the player's turn. */
  moves: RingoMove[];
  held?: Cell;
  /** Why the last attempt came to nothing. */
  refusal?: Refusal;
  pickUp: (cell: Cell) => void;
  /** Moves the held piece there if the rules allow it, and says whether they did. */
  putDown: (place: Place) => boolean;
  letGo: () => void;
  /** Picks up, puts down or lets go, whichever a tap on that place means. */
  tap: (place: Place) => void;
}

export function useHand(G: RingoState, active: boolean, onMove: (move: RingoMove) => void): Hand {
  const [{ held, refusal }, setGrip] = useState<Pick<Hand, 'held' | 'refusal'>>({});
  const moves = active ? movesOf(G) : [];
  const pieces = moves.length > 0 ? G.board[G.board.toMove] : [];
  const letGo = () => setGrip({});
  const pickUp = (cell: Cell) => setGrip({ held: cell });

  useLayoutEffect(letGo, [makePosition(G.board, G.options.rings), active]);

  function putDown(place: Place): boolean {
    if (moves.length === 0) return false;
    const found = findMove(G, held ?? place, place);
    if ('code' in found) {
      setGrip({ refusal: { code: found.code, place } });
      return false;
    }
    letGo();
    onMove(found);
    return true;
  }

  function tap(place: Place): void {
    const own = pieces.find((cell) => cell === place);
    if (place === held) letGo();
    else if (own) pickUp(own);
    else putDown(place);
  }

  return { pieces, moves, held, refusal, pickUp, putDown, letGo, tap };
}

export function movesFrom({ moves }: Hand, cell: Place | undefined): RingoMove[] {
  return moves.filter(({ from }) => from === cell);
}
