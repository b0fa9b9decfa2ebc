import { useState } from 'preact/hooks';
import { readOutcome } from '../../games/outcome';
import { seatsToMove } from '../../games/traits';
import { useGame } from '../games/context';
import type { GameView } from '../games/contract';
import { mySeatToMove, seatsToPlay, stepBefore, type Session } from '../session/session';
import { useTimeout } from '../ui/timers';
import { listedMoves } from './listed-moves';
import { listOf, nameOf, namesAt } from './names';
import { isCelebrated, resultHeadline, tableReason, whoLost } from './result';
import { text } from './text';

/** The line under the board. Its `kind` sets its colour. */
export interface Status {
  headline: string;
  detail: string;
  kind: 'mine' | 'theirs' | 'over' | 'replay' | 'trouble';
  /** It needs more room than the line has on a phone, and may cover the replay strip. */
  tall?: boolean;
  /** The result is a win to celebrate at this screen. */
  won?: boolean;
}

function turnStatus(session: Session): Omit<Status, 'detail'> {
  const { cursor, mySeats, players, ready } = session;
  const mySeat = mySeatToMove(session);
  // Until the host confirms a move, `ctx` still names the one who made it.
  if (!cursor.caughtUp.value || (mySeat !== undefined && !ready)) {
    return { headline: text().inPlay, kind: 'theirs' };
  }
  const others = seatsToPlay(session, cursor.step.value);
  if (mySeat !== undefined && others.includes(mySeat)) {
    const headline = mySeats.length > 1 ? text().turnOf(nameOf(session, mySeat)) : text().yourTurn;
    return { headline, kind: mySeat === session.viewer ? 'mine' : 'theirs' };
  }
  if (others.every((seat) => players[Number(seat)].free)) {
    return { headline: text().nobodyToPlay, kind: 'theirs' };
  }
  // Of several bots, those that are to move are named, unless that is all of them.
  const bots = players.flatMap(({ bot }, seat) => (bot === undefined ? [] : `${seat}`));
  const thinking = ready && bots.join() === others.toSorted().join();
  const names = listOf(others.map((seat) => nameOf(session, seat)));
  return {
    headline: thinking ? text().thinking(others.length) : text().turnOf(names),
    kind: 'theirs',
  };
}

/** Where the replay stands, by the numbers of the move list. */
function replayHeadline(session: Session, view: GameView): string {
  const moves = listedMoves(session, view);
  const shown = moves.findLast(({ index }) => index <= session.cursor.index.value);
  if (!shown) return text().start;
  const last = moves.findLast(({ part }) => part === shown.part)!;
  return text().moveOf(shown.number, last.number, shown.part);
}

/** Whether the next move is in motion. A bot first takes aim, which leaves time to read of the last. */
function useIsMoving({ cursor }: Session): boolean {
  const startsAt = cursor.playout.value?.startsAt;
  const [started, setStarted] = useState<number>();
  const waitMs = (startsAt ?? Infinity) - performance.now();
  useTimeout(waitMs > 0 && startsAt, waitMs, () => setStarted(startsAt));
  return waitMs <= 0 || (startsAt !== undefined && startsAt === started);
}

/** Whose turn it is and what just happened, as far as the cursor has revealed it. */
export function useStatus(session: Session): Status {
  const { view } = useGame();
  const { cursor, mySeats } = session;
  const isMoving = useIsMoving(session);
  if (cursor.preview.value) return { headline: text().timeTravel, detail: '', kind: 'replay' };

  const step = session.visible(cursor.step.value);
  const { move, event, ctx, G } = step;
  const movesNext = seatsToMove(ctx).some((seat) => mySeats.includes(seat));
  const watching = cursor.lookingBack.value || !movesNext;
  const before = stepBefore(session, cursor.index.value);
  const isNews = (move ?? event) && !isMoving;
  const detail = isNews ? view.narrate(step, watching, namesAt(session, step), before) : '';
  if (cursor.lookingBack.value) {
    return { headline: replayHeadline(session, view), detail, kind: 'replay' };
  }
  if (ctx.gameover !== undefined) {
    const outcome = readOutcome(ctx, session.game);
    const told = (): string | undefined => view.describeResult?.(step);
    if (!outcome) return { headline: text().over, detail: told() ?? detail, kind: 'over' };
    const reason =
      tableReason(session, outcome) ??
      told() ??
      (view.explain(outcome, G) || ('winner' in outcome ? whoLost(session, outcome) : ''));
    const won = isCelebrated(session, outcome);
    return { headline: resultHeadline(session, outcome), detail: reason, kind: 'over', won };
  }
  return { ...turnStatus(session), detail };
}
