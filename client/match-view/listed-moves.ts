/** The entries of the move list. The status line of the replay counts by them too. */
import type { GameView } from '../games/contract';
import { stepBefore, type Session } from '../session/session';

interface ListedMove {
  /** The index of its step in the history. */
  index: number;
  /** It counts from 1 in each part. A move and its reply may share one. */
  number: number;
  /** The name of the leg or board that it was played in, if the match has several. */
  part?: string;
}

/** The moves that the cursor has revealed. */
export function listedMoves(session: Session, view: GameView): ListedMove[] {
  const steps = session.history.steps.value.slice(0, session.cursor.revealedIndex.value + 1);
  const moves: ListedMove[] = [];
  for (const [index, step] of steps.entries()) {
    if (!step.move && !step.event) continue;
    // The move that ends a part leads to the start of the next, so the step before it names its part.
    const part = view.parts?.nameOf((stepBefore(session, index) ?? session.visible(step)).G);
    const last = moves.at(-1);
    const counted = last && last.part === part ? last.number + 1 : 1;
    moves.push({ index, part, number: view.numberOf?.(session.visible(step)) ?? counted });
  }
  return moves;
}
