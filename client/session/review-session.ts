/**
 * The review of a match: its moves as they are judged, the step on the screen, and a side
 * line that the viewer has opened from it. Nothing done here changes the match.
 */
import { batch, computed, effect, signal } from '@preact/signals';
import type { PlayerID } from 'boardgame.io';
import { faultOf, turningPointsOf } from '../../games/grades';
import type { Analysis, FinalAnalysis, MoveReview } from '../../games/reviewer';
import { sidesOf, type Move, type Position, type TableGame } from '../../games/traits';
import type { MatchRecord, Step } from '../../protocol/record';
import { Cursor } from './cursor';
import { Engine } from './engine';
import { fromRecordSteps, History, type HistoryStep } from './history';

/** A game's `Reviewer`, somewhere else. */
export interface Analyser {
  analyse(position: Position): Promise<Analysis | FinalAnalysis>;
  judge(from: Position, to: Step): Promise<MoveReview>;
  stop(): void;
}

export interface JudgedMove extends MoveReview {
  /** The index of the step that the move was made from. */
  from: number;
}

interface Line {
  history: History;
  cursor: Cursor;
}

/** A try at a better move. It has a `move` once one is made, and then gets a `verdict`. */
export interface Attempt {
  move?: Move;
  verdict?: MoveReview;
  /** The move of the try before, or else of the match. */
  lastTry: Move;
}

export class ReviewSession {
  readonly game: TableGame;
  readonly players: MatchRecord['players'];
  readonly mySeats: PlayerID[];
  readonly sides: PlayerID[][];
  readonly steps: readonly HistoryStep[];
  readonly moveCount: number;
  /** Settles once every move has been judged, or the analysis has failed. */
  readonly finished: Promise<unknown>;

  readonly #engine: Engine;
  readonly #analyser: Analyser;
  readonly #main: Line;
  readonly #side = signal<Line | undefined>(undefined);
  readonly #found = signal<{ step: Step; analysis: Analysis | FinalAnalysis } | undefined>(
    undefined,
  );
  /** A move that was judged ahead of its turn, because the viewer is trying to improve on it. */
  readonly #early = signal<JudgedMove | undefined>(undefined);
  readonly #stopAnalysing: () => void;

  /** The moves that have been judged so far, from the first on. */
  readonly moves = signal<readonly JudgedMove[]>([]);
  readonly failed = signal(false);
  readonly attempt = signal<Attempt | undefined>(undefined);

  readonly isJudged = computed(() => this.moves.value.length === this.moveCount);
  /** None until every move is judged, since any later move could displace one. */
  readonly turningPoints = computed(() =>
    turningPointsOf(
      this.isJudged.value ? this.moves.value : [],
      this.sides,
      (seat) => this.players[Number(seat)].bot !== undefined,
    ),
  );
  /**
   * The index of the match's step on the screen or, in a side line, of the step that it starts
   * from.
   */
  readonly index = computed(() => this.#main.cursor.index.value);
  /** The match's move from there, once it has been judged. */
  readonly move = computed(() =>
    [...this.moves.value, this.#early.value].find((move) => move?.from === this.index.value),
  );
  /** The steps of the open side line, after the one that it starts from. */
  readonly sideLine = computed(() =>
    this.#side.value?.history.steps.value.slice(this.index.value + 1),
  );
  /** The cursor of the line on the screen. */
  readonly cursor = computed(() => (this.#side.value ?? this.#main).cursor);
  /** How the position on the screen stands. It is withheld during an attempt. */
  readonly evaluation = computed(() => {
    if (!this.#side.value) return this.move.value?.before;
    const found = this.#found.value;
    if (this.attempt.value || found?.step !== this.cursor.value.step.value) return undefined;
    return found.analysis.best ? found.analysis : undefined;
  });

  constructor(game: TableGame, record: MatchRecord, mySeats: PlayerID[], analyser: Analyser) {
    this.game = game;
    this.players = record.players;
    this.mySeats = mySeats;
    this.sides = sidesOf(game, record.steps[0]);
    this.steps = fromRecordSteps(record.steps);
    this.moveCount = this.steps.slice(1).filter(({ move }) => move).length;
    this.#engine = new Engine(game, record);
    this.#analyser = analyser;
    this.#main = this.#lineOf(this.steps);
    this.#stopAnalysing = effect(() => this.#analyseSideLine());
    this.finished = this.#watch(this.#judgeMatch());
  }

  stop(): void {
    this.#stopAnalysing();
    this.#analyser.stop();
    this.#side.value?.cursor.stop();
    this.#main.cursor.stop();
  }

  /** Shows a step of the match at once, and closes any side line. */
  goTo(index: number): void {
    batch(() => {
      this.#setSideLine(undefined);
      jump(this.#main.cursor, index);
    });
  }

  /** Goes to the turning point after the screen's step, or round to the first. */
  nextTurningPoint(): void {
    const points = this.turningPoints.value;
    const next = points.find(({ from }) => from > this.index.value) ?? points.at(0);
    if (next) this.goTo(next.from);
  }

  /** Steps back. From the first move of a side line, that is back into the match. */
  back(): void {
    const cursor = this.cursor.value;
    const target = cursor.index.value - (cursor.playout.value ? 0 : 1);
    if (this.#side.value && target > this.index.value) jump(cursor, target);
    else this.goTo(this.#side.value ? this.index.value : target);
  }

  /** Plays out the next move. At the end of a side line, that is the best one. */
  forward(): void {
    const cursor = this.cursor.value;
    const best = this.#side.value && this.evaluation.value?.best;
    if (cursor.lookingBack.value) cursor.stepForward();
    else if (best) this.play(best);
  }

  /** The steps that these moves lead to, from a step of the match. */
  stepsAfter(index: number, moves: readonly Move[]): HistoryStep[] {
    const steps = [this.steps[index]];
    for (const move of moves) {
      const next = this.#stepAfter(steps.at(-1)!, move);
      if (!next) break;
      steps.push(next);
    }
    return steps.slice(1);
  }

  /** Opens a side line of these moves, and plays out the first. */
  showLine(moves: readonly Move[]): void {
    const index = this.index.value;
    const steps = [...this.steps.slice(0, index + 1), ...this.stepsAfter(index, moves)];
    const line = this.#lineOf(steps);
    line.cursor.goTo(index);
    line.cursor.goTo(index + 1);
    this.#setSideLine(line);
  }

  /** Asks for a better move than the one that the match had here. */
  tryAgain(): void {
    const lastTry = this.attempt.value?.move ?? this.steps.at(this.index.value + 1)?.move;
    if (!lastTry) return;
    batch(() => {
      this.goTo(this.index.value);
      this.#setSideLine(this.#branch());
      this.attempt.value = { lastTry };
    });
  }

  /** Goes straight to a try at the move from this step, if the match has one. */
  tryFrom(from: number): void {
    if (!this.steps[from] || !this.steps.at(from + 1)?.move) return;
    this.goTo(from);
    this.tryAgain();
    void this.#watch(this.#judgeMove(from).then((move) => (this.#early.value = move)));
  }

  /** Makes a move on the screen's board. Unless the match went on so, that is a side line. */
  play(move: Move): void {
    const from = this.cursor.value.step.value;
    const next = this.#stepAfter(from, move);
    if (!next) return;
    const inMatch = this.steps.at(this.index.value + 1)?.move;
    if (!this.#side.value && JSON.stringify(inMatch?.args) === JSON.stringify(move.args)) {
      return this.forward();
    }
    const line = this.#side.value ?? this.#branch();
    const asked = this.attempt.value;
    const attempt = asked && !asked.move ? { ...asked, move } : undefined;
    // Rewound first, so that the cursor takes the move for a new one and plays it out.
    line.history.rewindTo(from.stateID);
    batch(() => {
      this.#side.value = line;
      this.attempt.value = attempt;
      line.history.put(next);
    });
    if (attempt) void this.#watch(this.#judgeAttempt(attempt, from, next));
  }

  async #judgeMatch(): Promise<void> {
    for (const [index, step] of this.steps.entries()) {
      if (index === 0 || !step.move) continue;
      const judged = await this.#judgeMove(index - 1);
      this.moves.value = [...this.moves.peek(), judged];
    }
  }

  async #judgeMove(from: number): Promise<JudgedMove> {
    return { ...(await this.#analyser.judge(this.steps[from], this.steps[from + 1])), from };
  }

  async #judgeAttempt(attempt: Attempt, from: Step, to: Step): Promise<void> {
    const verdict = await this.#analyser.judge(from, to);
    if (this.attempt.value === attempt) this.attempt.value = { ...attempt, verdict };
  }

  #analyseSideLine(): void {
    const step = this.#side.value?.cursor.step.value;
    if (!step || this.attempt.value) return;
    const analysing = this.#analyser.analyse(step);
    void this.#watch(analysing.then((analysis) => (this.#found.value = { step, analysis })));
  }

  #watch(work: Promise<unknown>): Promise<unknown> {
    return work.catch((error: unknown) => {
      console.error(error);
      this.failed.value = true;
    });
  }

  #stepAfter(from: HistoryStep, { name, args }: Move): HistoryStep | undefined {
    return this.#engine.play(from, { type: 'move', name, args, playerID: from.ctx.currentPlayer });
  }

  #lineOf(steps: readonly HistoryStep[]): Line {
    const history = new History(steps);
    return {
      history,
      cursor: new Cursor(history, { traits: this.game.table, isBot: () => false }),
    };
  }

  #branch(): Line {
    return this.#lineOf(this.steps.slice(0, this.index.value + 1));
  }

  #setSideLine(line: Line | undefined): void {
    this.#side.value?.cursor.stop();
    batch(() => {
      // A move of the match that is playing out would carry the line's starting point with it.
      if (line) jump(this.#main.cursor, this.index.value);
      this.#side.value = line;
      this.attempt.value = undefined;
    });
  }
}

/** Whether an attempt's move has been found good. */
export function isSolved({ verdict }: Attempt): boolean {
  return verdict !== undefined && !faultOf(verdict.loss);
}

/** Goes to a step with no animation. A cursor animates one step forward, so it goes by the end. */
function jump(cursor: Cursor, index: number): void {
  batch(() => {
    cursor.jumpToEnd();
    cursor.goTo(index);
  });
}
