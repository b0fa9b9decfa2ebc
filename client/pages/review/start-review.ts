import { ReviewSession } from '../../session/review-session';
import type { MoveReview } from '../../../games/reviewer';
import type { TableGame } from '../../../games/traits';
import { saveMistakes } from '../../storage/mistakes';
import { leaveOffLadder } from '../../storage/ladder';
import { connectWorker } from '../../web-worker';
import type { AnalysisCalls } from './analysis.worker';
import type { FoundMatch } from './load';

/** The moves judged lately. A review takes seconds, and its reader leaves for a lesson and returns. */
const judged = new Map<string, MoveReview>();
const MOST_JUDGED = 1000;

/** Reviews a match in a Web Worker, and notes the player's turning points in a finished one. */
export function startReview(
  game: TableGame,
  { record, mySeats, savedID }: FoundMatch,
): ReviewSession {
  const worker = connectWorker<AnalysisCalls>(
    () => new Worker(new URL('./analysis.worker.ts', import.meta.url), { type: 'module' }),
  );
  const session = new ReviewSession(game, record, mySeats, {
    analyse: (position) => worker.analyse(game.name, position),
    async judge(from, to) {
      const key = JSON.stringify([game.name, from.G, to.move, to.G]);
      const review = judged.get(key) ?? (await worker.judge(game.name, from, to));
      if (judged.size >= MOST_JUDGED) judged.clear();
      judged.set(key, review);
      return review;
    },
    stop: () => worker.stop(),
  });

  function noteMistakes(id: string): void {
    if (!session.isJudged.value) return;
    const own = session.turningPoints.value.filter(({ seat }) => mySeats.includes(seat));
    saveMistakes(game.name, { id, mistakes: own.map(({ from, idea }) => ({ from, idea })) });
  }

  if (savedID === undefined || mySeats.length === 0) return session;
  // In a game that goes on, a review is help from the engine.
  if (record.steps.at(-1)!.ctx.gameover === undefined) leaveOffLadder(savedID);
  else void session.finished.then(() => noteMistakes(savedID));
  return session;
}
