/** One puzzle being solved: the moves so far, and what the last of them came to. No DOM. */
import { signal } from '@preact/signals';
import type { Failure, Mistake, Puzzle, PuzzleJudge, Verdict } from '../../../games/puzzles';
import type { Move, TableGame } from '../../../games/traits';
import type { Step } from '../../../protocol/record';
import { Engine, newRecord, type MatchSetup } from '../../session/engine';
import type { Async } from '../../web-worker';
import type { Mark } from '../../storage/puzzle-attempts';

export type AsyncJudge = Async<PuzzleJudge>;

/** The pause before each move that the page plays, long enough to see the one before. */
const MOVE_MS = 700;

export type Stage =
  /** It is the player's turn. `after` says what became of their last try. */
  | { is: 'asking'; after?: 'right' | 'slower' | 'error'; hint?: Move }
  /** The player's move is being judged, or answered. */
  | { is: 'waiting' }
  /** A refutation is being played, or has been. `from` is the wrong move's place in `steps`. */
  | { is: 'wrong'; failure: Failure; from: number; finished: boolean; mistake?: Mistake }
  | { is: 'solved' };

interface RunOptions {
  game: TableGame;
  puzzle: Puzzle;
  judge: AsyncJudge;
  /** Told how the player's move number `index` went. Returns whether that could be stored. */
  onMark(result: { index: number; mark: Mark; solved: boolean }): boolean;
  pause?: () => Promise<void>;
}

function setupOf({ setupData }: Puzzle): MatchSetup {
  return { players: [{}, {}], setupData };
}

export function startOf(game: TableGame, puzzle: Puzzle): Step {
  return newRecord(game, setupOf(puzzle)).steps[0];
}

export class PuzzleRun {
  readonly steps;
  readonly stage = signal<Stage>({ is: 'asking' });
  /** False once a mark could not be stored. */
  readonly kept = signal(true);
  readonly puzzle;

  readonly #options;
  readonly #engine;
  /** Rises whenever the player acts, so that whatever was still to come of an earlier act is dropped. */
  #act = 0;

  constructor(options: RunOptions) {
    const { game, puzzle } = options;
    this.#options = options;
    this.#engine = new Engine(game, setupOf(puzzle));
    this.puzzle = puzzle;
    this.steps = signal([startOf(game, puzzle)]);
  }

  /** How many of the player's moves have been right and answered. */
  get movesFound(): number {
    return Math.floor((this.steps.value.length - 1) / 2);
  }

  /** Why the last move was wrong, once its refutation has been played. */
  get mistake(): Mistake | undefined {
    const stage = this.stage.value;
    return stage.is === 'wrong' ? stage.mistake : undefined;
  }

  /** The steps up to the one on the board, which goes back to show a mistake. */
  get shown(): Step[] {
    const stage = this.stage.value;
    if (stage.is !== 'wrong' || !stage.mistake) return this.steps.value;
    return this.steps.value.slice(0, stage.from + (stage.mistake.shown === 'after' ? 1 : 0));
  }

  async play(move: Move): Promise<void> {
    const before = this.steps.value;
    const index = this.movesFound;
    if (this.stage.value.is !== 'asking' || !this.#add(move)) return;
    const act = ++this.#act;
    this.stage.value = { is: 'waiting' };
    const paused = this.#pause();
    const verdict = await this.#options.judge
      .judge(this.puzzle.solution, this.#played())
      .catch(logError);
    if (act !== this.#act) return;
    if (verdict) this.#markVerdict(index, verdict);

    if (verdict?.is === 'wrong') return this.#refute(verdict, before.length, paused);
    if (verdict?.is === 'right' && !verdict.reply) {
      this.stage.value = { is: 'solved' };
      return;
    }
    await paused;
    if (act !== this.#act) return;
    if (verdict?.is === 'right' && verdict.reply) this.#add(verdict.reply);
    else this.steps.value = before;
    this.stage.value = { is: 'asking', after: verdict?.is ?? 'error' };
  }

  /** Draws a right move on the board, first taking back a wrong one. */
  async showHint(): Promise<void> {
    this.retry();
    if (this.stage.value.is !== 'asking') return;
    const act = ++this.#act;
    const hint = await this.#options.judge
      .hint(this.puzzle.solution, this.#played())
      .catch(logError);
    if (act !== this.#act) return;
    if (hint) this.#mark(this.movesFound, 'shown');
    this.stage.value = hint ? { is: 'asking', hint } : { is: 'asking', after: 'error' };
  }

  /** Takes back a wrong move and its refutation. */
  retry(): void {
    const stage = this.stage.value;
    if (stage.is === 'wrong') this.#goBack(stage.from);
  }

  restart(): void {
    this.#goBack(1);
  }

  async #refute(
    { failure, refutation, mistake }: Extract<Verdict, { is: 'wrong' }>,
    from: number,
    firstPause: Promise<void>,
  ): Promise<void> {
    const act = this.#act;
    this.stage.value = { is: 'wrong', failure, from, finished: false };
    for (const [ply, move] of refutation.entries()) {
      await (ply === 0 ? firstPause : this.#pause());
      if (act !== this.#act) return;
      this.#add(move);
    }
    if (mistake) await this.#pause();
    if (act === this.#act)
      this.stage.value = { is: 'wrong', failure, from, finished: true, mistake };
  }

  #goBack(length: number): void {
    this.#act++;
    this.steps.value = this.steps.value.slice(0, length);
    this.stage.value = { is: 'asking' };
  }

  /** Returns whether the move is legal. */
  #add(move: Move): boolean {
    const last = this.steps.value.at(-1)!;
    const step = this.#engine.play(last, {
      ...move,
      type: 'move',
      playerID: last.ctx.currentPlayer,
    });
    if (step) this.steps.value = [...this.steps.value, step];
    return step !== undefined;
  }

  #played(): Move[] {
    return this.steps.value.flatMap(({ move }) => move ?? []);
  }

  /** A win that is only slower is no mistake. */
  #markVerdict(index: number, verdict: Verdict): void {
    if (verdict.is === 'wrong') this.#mark(index, 'missed');
    if (verdict.is === 'right') this.#mark(index, 'found', !verdict.reply);
  }

  #mark(index: number, mark: Mark, solved = false): void {
    this.kept.value = this.#options.onMark({ index, mark, solved });
  }

  #pause(): Promise<void> {
    return this.#options.pause?.() ?? new Promise((resolve) => setTimeout(resolve, MOVE_MS));
  }
}

function logError(error: unknown): undefined {
  console.error(error);
}
