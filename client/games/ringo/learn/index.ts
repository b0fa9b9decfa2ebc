import type { RingoState } from '../../../../games/ringo/match';
import { LESSONS, PUZZLES } from '../../../../games/ringo/puzzles/list';
import { describePuzzle } from '../../../../games/ringo/puzzles/puzzle';
import type { Learning } from '../../learning';
import { PositionPicture } from '../drawing/Pieces';
import { goalText, lessonText } from './text';

export const learning: Learning<RingoState> = {
  puzzles: {
    list: PUZZLES.map(describePuzzle),
    lessons: () =>
      lessonText().map((words, index) => ({ ...words, puzzle: describePuzzle(LESSONS[index]) })),
    explainGoal: (G, goal) => goalText()[goal][G.board.toMove],
    startJudge: () => new Worker(new URL('./judge.worker.ts', import.meta.url), { type: 'module' }),
    Picture: PositionPicture,
  },
};
