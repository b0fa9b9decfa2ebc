import type { VNode } from 'preact';
import type { Mistake, Puzzle } from '../../../../games/puzzles';
import type { Reason } from '../../../../games/ringo/analysis/ideas';
import type { RingoState } from '../../../../games/ringo/match';
import { LESSONS, PUZZLES } from '../../../../games/ringo/puzzles/list';
import { STANDARD } from '../../../../games/ringo/puzzles/prover';
import { describePuzzle } from '../../../../games/ringo/puzzles/puzzle';
import { translated } from '../../../ui/language';
import type { BoardProps } from '../../contract';
import type { Learning } from '../../learning';
import { puzzleByWeekday, puzzleInTurn } from '../../practice/calendar';
import { PositionPicture } from '../drawing/Pieces';
import { VIEW_BOX } from '../geometry';
import { clauseOf, ideaName, ReasonMarks, sayWhy } from '../review/ideas';
import { RingoBoard } from '../RingoBoard';
import { lessonText } from './lessons';

const goalText = translated(
  {
    win: {
      attackers: 'You are red: get two into the castle, or leave no defender.',
      defenders: 'You are white: leave only one attacker.',
    },
    hold: {
      attackers: 'You are red: keep two attackers alive.',
      defenders: 'You are white: save the castle.',
    },
  },
  {
    win: {
      attackers: 'Hai i rossi: portane due nel castello, o cattura ogni difensore.',
      defenders: 'Hai i bianchi: lascia un solo attaccante.',
    },
    hold: {
      attackers: 'Hai i rossi: salva almeno due attaccanti.',
      defenders: 'Hai i bianchi: salva il castello.',
    },
  },
);

const missedText = translated(
  (clause: string) => `The right move ${clause}.`,
  (clause) => `La mossa giusta ${clause}.`,
);

function explainMistake({ detail }: Mistake<Reason>): string {
  return detail.fault === 'allows' ? sayWhy(detail, false) : missedText()(clauseOf(detail));
}

/** The board of a match, with the places that a mistake is about. */
function Board({ mistake, ...props }: BoardProps<RingoState> & { mistake?: Mistake }): VNode {
  return (
    <RingoBoard {...props}>
      {mistake && (
        <svg viewBox={VIEW_BOX} aria-hidden="true">
          <ReasonMarks reason={mistake.detail as Reason} rings={STANDARD.rings} showsAnswer />
        </svg>
      )}
    </RingoBoard>
  );
}

/**
 * The puzzle of a day, from the `list` of `PUZZLES`. Links to a day must keep their meaning, so each
 * period has a fixed part of the list. Puzzles that are added later need a period of their own.
 */
function puzzleOfDay(list: Puzzle[], day: string): Puzzle {
  if (day < '2027-01-02') return puzzleInTurn(list.slice(0, 428), day);
  const worthADay = list.slice(0, 582).filter(({ goal, moves }) => goal === 'hold' || moves > 1);
  return puzzleByWeekday(worthADay, day);
}

export const learning: Learning<RingoState> = {
  puzzles: {
    list: PUZZLES.map(describePuzzle),
    lessons: () =>
      LESSONS.map((puzzle) => ({
        ...lessonText()[puzzle.themes![0]],
        puzzle: describePuzzle(puzzle),
      })),
    ofDay: puzzleOfDay,
    themeName: ideaName,
    explainMistake,
    Board,
    explainGoal: (G, goal) => goalText()[goal][G.board.toMove],
    startJudge: () => new Worker(new URL('./judge.worker.ts', import.meta.url), { type: 'module' }),
    Picture: PositionPicture,
  },
};
