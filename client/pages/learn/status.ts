/** What a puzzle's page says: its task, what came of the last move, and a result to share. */
import type { Puzzle } from '../../../games/puzzles';
import type { Step } from '../../../protocol/record';
import type { LoadedGame } from '../../games/context';
import { dayInWords } from '../../games/practice/days';
import type { Attempt, Mark } from '../../storage/puzzle-attempts';
import type { PuzzleRun, Stage } from './puzzle-run';
import type { PuzzleGame } from './PuzzleBoard';
import { text } from './text';

const SQUARES: Record<Mark, string> = { found: '🟩', missed: '🟨', shown: '⬜' };

/** `day` is given for the puzzle of that day. */
export function titleOf(day?: string): string {
  return day ? `${text().daily} · ${dayInWords(day)}` : text().puzzle;
}

/** Such as "Attackers to move. Win in 3." */
export function taskOf({ card }: LoadedGame, { goal, moves }: Puzzle, start: Step): string {
  const words = text();
  const side = words.toMove(card.seatLabel(start.ctx.currentPlayer));
  return `${side} ${goal === 'win' ? words.winIn(moves) : words.hold}`;
}

/** What to do now. */
export function promptOf(game: LoadedGame, run: PuzzleRun): string {
  const { puzzle, movesFound } = run;
  const { is } = run.stage.value;
  if (is !== 'asking') return '';
  if (movesFound === 0) return taskOf(game, puzzle, run.steps.value[0]);
  return puzzle.goal === 'win' ? text().winIn(puzzle.moves - movesFound) : text().holdAgain;
}

function refutationOf(
  { view, puzzles }: PuzzleGame,
  steps: Step[],
  stage: Stage & { is: 'wrong' },
): string {
  const words = text();
  if (!stage.finished) return words.wrong;
  const [tried, ...line] = steps
    .slice(stage.from)
    .map((step, ply) => view.notate(step, steps[stage.from + ply - 1]));
  const why = stage.mistake && puzzles.explainMistake?.(stage.mistake);
  return `${words.failures[stage.failure](tried)} ${why ?? (line.length > 0 ? words.follows(line.join(' ')) : '')}`.trim();
}

/** What came of the player's last move, short of solving the puzzle. */
export function replyOf(game: PuzzleGame, run: PuzzleRun): string {
  const words = text();
  const steps = run.steps.value;
  const stage = run.stage.value;
  if (stage.is === 'wrong') return refutationOf(game, steps, stage);
  if (stage.is !== 'asking' || !stage.after) return '';
  if (stage.after !== 'right') return words[stage.after];
  return `${words.right} ${game.view.narrate(steps.at(-1)!, true, undefined, steps.at(-2))}`;
}

function squaresOf({ marks }: Attempt): string {
  return marks.map((mark) => SQUARES[mark]).join('');
}

/** A solved puzzle as a message that gives no move away. */
export function resultText(title: string, task: string, attempt: Attempt, link: string): string {
  return [`${title} · ${titleOf(attempt.day)}`, task, squaresOf(attempt), link].join('\n');
}
