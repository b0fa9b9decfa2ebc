import { batch, computed, effect, signal, type Signal } from '@preact/signals';
import type { LogEntry, PlayerID, State } from 'boardgame.io';
import type { BotOptions } from '../../games/strategy-bot';
import { hasSecrets } from '../../games/secrets';
import { seatsToMove, sidesOf, type Move, type TableGame } from '../../games/traits';
import { mayBotReact } from '../../protocol/awaited';
import type { MatchRecord, Step } from '../../protocol/record';
import type { Player } from '../../protocol/table';
import { undoProblem } from '../../protocol/undo';
import type { BotCalls, BotChoice } from './bot.worker';
import { Cursor } from './cursor';
import { actionOf, Engine, plainLogOf, type Viewer } from './engine';
import { fromRecordSteps, History, type HistoryStep, toRecordSteps } from './history';
import { PendingMove } from './pending-move';
import { resignationStep, resigningSeat } from './resignation';
import {
  actingSeat,
  type SeatAction,
  type Session,
  type SessionPlayer,
  type SessionRefusal,
} from './session';
import { SharedDevice } from './shared-device';
import type { WorkerCalls } from '../web-worker';

/** How long a bot waits. An instant reply feels mechanical, and hides the move that it answers. */
const botPauseMs = (): number => 450 + Math.random() * 500;

interface LocalSessionOptions {
  game: TableGame;
  record: MatchRecord;
  /** The match is only looked through: nobody has a seat, and no bot moves. */
  review?: boolean;
  /** In the review of a match that the person played, their seat. */
  playedAs?: PlayerID;
  bots: WorkerCalls<BotCalls>;
  /** With the same seed, the bots answer the same moves in the same way. */
  botSeed: string;
  /** The level of the bot that gives hints, by default 5. */
  hintLevel?: number;
  /** The id of an online match, still being played from this browser, that a record is taken from. */
  findRunningMatch?(record: MatchRecord): string | undefined;
  /** Called after each change. */
  save?(record: MatchRecord): void;
}

export function withNames(players: Player[], names: string[]): Player[] {
  return players.map((player, seat) => (player.bot ? player : { name: names[seat] || undefined }));
}

/** A match that runs in this browser: people at one device, bots, or both. */
export class LocalSession implements Session {
  readonly game: TableGame;
  readonly history: History;
  readonly cursor: Cursor;
  readonly pending: PendingMove = new PendingMove(this);
  readonly sides: PlayerID[][];
  readonly mySeats: PlayerID[];
  readonly device?: SharedDevice;
  readonly running: boolean;
  readonly ready: boolean;
  /** Cleared by the next change or hint. */
  readonly refusal = signal<SessionRefusal | undefined>(undefined);
  readonly seekingHint = signal(false);
  /** The bots' worker did not start. */
  readonly botFailed = signal(false);
  /** A bot found no move that the game takes, for its own seat or as a hint. */
  readonly botStuck = signal(false);
  /** The running online match that this game is taken from. While it has one, no engine sees it. */
  readonly runningMatch = computed(() =>
    this.#options.findRunningMatch?.({
      ...this.#options.record,
      steps: [...this.history.steps.value],
    }),
  );

  readonly #options: LocalSessionOptions;
  readonly #engine: Engine;
  readonly #players: Signal<Player[]>;
  /** The step that a bot's move leads to. It is held until the cursor has shown the one before. */
  readonly #botReply = signal<HistoryStep | undefined>(undefined);
  /** How many moves of bots the game has refused. It varies their seed, so that a retry differs. */
  #refusedBotMoves = 0;
  /** It is for one try: any change clears it, and it does not come back with an undo. */
  readonly #hint = signal<{ seat: PlayerID; move?: Move } | undefined>(undefined);
  /** The steps that a board has undone and may redo, the next one last. */
  #undone: HistoryStep[] = [];
  #stopBotReplies?: () => void;

  constructor(options: LocalSessionOptions) {
    const { game, record, review } = options;
    this.#options = options;
    this.#engine = new Engine(game, record);
    this.#players = signal(record.players);
    this.game = game;
    this.sides = sidesOf(game, record.steps[0]);
    this.ready = this.running = !review;
    this.mySeats = record.players.flatMap(({ bot }, seat) => (bot || review ? [] : `${seat}`));
    this.history = new History(fromRecordSteps(record.steps));
    this.cursor = new Cursor(this.history, {
      traits: game.table,
      isBot: (seat) => this.#botLevel(seat) !== undefined,
    });
    if (this.mySeats.length > 1) {
      this.device = new SharedDevice(
        this.mySeats,
        this.cursor,
        this.#makeViewComparer(),
        () => this.awaited,
      );
    }
  }

  /** In the record of a match where a seat changed hands, those who played the step shown. */
  get players(): SessionPlayer[] {
    const ahead = this.history.steps.value.slice(this.cursor.index.value);
    return this.#players.value.map(
      (player, seat) => ahead.find(({ move }) => move?.playerID === `${seat}`)?.player ?? player,
    );
  }

  playerAt(seat: PlayerID, { player }: HistoryStep): SessionPlayer {
    return player ?? this.#players.value[Number(seat)];
  }

  /** The review of a whole record follows the seat to move, so that it shows every hand in turn. */
  get viewer(): Viewer {
    const { record, review, playedAs } = this.#options;
    if (record.viewer !== undefined) return record.viewer;
    if (playedAs !== undefined) return playedAs;
    if (review && hasSecrets(this.game)) return seatsToMove(this.cursor.shown.value.ctx)[0] ?? null;
    return this.device ? this.device.viewer.value : (this.mySeats[0] ?? null);
  }

  get awaited(): PlayerID[] {
    const { steps, latest } = this.history;
    return this.#isWhole ? this.#engine.awaitedAfter(steps.value) : seatsToMove(latest.value.ctx);
  }

  get knowsAll(): boolean {
    if (!this.#isWhole || this.runningMatch.value) return false;
    return this.#isOver || !this.ready || !this.#keepsSecrets;
  }

  /** Going back would tell a player what was hidden, so a game with secrets has to allow it. */
  get offersUndo(): boolean {
    return !this.#keepsSecrets || this.game.table?.takebacks === true;
  }

  /** Whether a person has a move to take back: in this game or, once it is over, in a new one. */
  get canTakeBack(): boolean {
    const hasOwnMove = this.#lastIndexBy(this.mySeats) > 0;
    const isResigned = !actionOf(this.history.latest.value);
    return hasOwnMove && !isResigned && this.offersUndo && this.cursor.atPresent.value;
  }

  get canUndo(): boolean {
    return this.canTakeBack && !this.#isOver;
  }

  /** The seat that `resign` would give up, if there is one. */
  get resigningSeat(): PlayerID | undefined {
    const mover = this.device?.mover.value;
    const people = mover === undefined ? this.mySeats : [mover];
    return resigningSeat(this.game, this.history.latest.value, people);
  }

  /** The acting seat's hint for the latest step, once one has been asked for and found. */
  get hint(): Move | undefined {
    const hint = this.#hint.value;
    return hint?.seat === actingSeat(this) ? hint?.move : undefined;
  }

  start(): void {
    this.#stopBotReplies = effect(() => {
      const reply = this.#botReply.value;
      if (!reply || !this.cursor.caughtUp.value || this.cursor.preview.value) return;
      const pauseMs = botPauseMs() / this.cursor.botSpeed.value;
      const timer = setTimeout(() => this.#commit(() => this.history.put(reply)), pauseMs);
      return () => clearTimeout(timer);
    });
    this.askBotToMove();
  }

  stop(): void {
    this.#stopBotReplies?.();
    this.#options.bots.stop();
    this.device?.stop();
    this.cursor.stop();
  }

  play(action: SeatAction): void {
    if (!this.ready) this.refusal.value = { code: 'not-seated' };
    else if (this.#isOver) this.refusal.value = { code: 'match-over' };
    else if (action.type === 'undo') this.#undoInTurn(action.playerID);
    else if (action.type === 'redo') this.#redo(action.playerID);
    else {
      const attempt = this.#engine.attempt(this.history.latest.value, action);
      if ('step' in attempt) this.#commit(() => this.history.put(attempt.step));
      else this.refusal.value = attempt.refusal;
    }
  }

  /** Takes back a person's last move or event, and the bots' moves since. */
  undo(): void {
    if (!this.canUndo) return;
    const { stateID } = this.history.steps.value[this.#lastIndexBy(this.mySeats) - 1];
    this.#commit(() => {
      this.history.rewindTo(stateID);
      this.cursor.jumpToEnd();
    });
  }

  /** The match up to a person's last move or event, to play on from as a new game. */
  recordBeforeOwnMove(): MatchRecord {
    const record = this.record();
    return { ...record, steps: record.steps.slice(0, this.#lastIndexBy(this.mySeats)) };
  }

  resign(): void {
    const seat = this.resigningSeat;
    if (seat === undefined) return;
    const step = resignationStep(this.game, this.record(), seat);
    this.#commit(() => {
      this.history.put({ ...step, stateID: this.history.latest.value.stateID + 1 });
      this.cursor.jumpToEnd();
    });
  }

  /** Names the people, by seat. An empty name leaves a person with their number. */
  rename(names: string[]): void {
    this.#players.value = withNames(this.#players.value, names);
    this.#options.save?.(this.record());
  }

  /** Shows what another tab has played. That tab saves it, and its bots answer it. */
  follow({ players, steps }: MatchRecord): void {
    this.#change(() => {
      this.#players.value = players;
      this.history.replace(fromRecordSteps(steps));
      this.cursor.jumpToEnd();
    });
  }

  seekHint(): void {
    const seat = actingSeat(this);
    if (seat === undefined || this.runningMatch.value) return;
    this.refusal.value = undefined;
    this.seekingHint.value = true;
    this.#findMove(seat, { level: this.#options.hintLevel ?? 5, steady: true }, (hint) => {
      this.#hint.value = { seat, move: hint };
      this.seekingHint.value = false;
      // The worker takes one request at a time, so a bot that is also to move was interrupted.
      this.askBotToMove();
      this.botStuck.value = !hint;
    });
  }

  /** Starts a bot thinking, if one is to move. Of several, the one that has waited longest goes first. */
  askBotToMove(): void {
    this.botFailed.value = this.botStuck.value = false;
    if (!this.ready) return;
    const { awaited } = this;
    const { ctx } = this.history.latest.value;
    const hasReacted = (seat: PlayerID): boolean => {
      const index = this.#lastIndexBy([seat]);
      const isInTurn = this.history.steps.value[index - 1]?.ctx.turn === ctx.turn;
      return isInTurn && index > this.#lastIndexBy(awaited);
    };
    const bots = seatsToMove(ctx)
      .filter((seat) => this.#botLevel(seat) !== undefined)
      .filter((seat) => awaited.includes(seat) || mayBotReact(ctx, seat, hasReacted(seat)))
      .toSorted((a, b) => this.#lastIndexBy([a]) - this.#lastIndexBy([b]));
    if (bots.length > 0) this.#askFirstOf(bots);
  }

  visible<Given extends Step>(step: Given): Given {
    return this.#isWhole ? this.#engine.viewOf(step, this.viewer) : step;
  }

  logTo({ stateID }: Pick<HistoryStep, 'stateID'>): LogEntry[] {
    const steps = this.history.upTo(stateID);
    if (this.#isWhole) return this.#engine.logOf(steps, this.viewer);
    return steps.slice(1).flatMap((step, before) => plainLogOf(steps[before], step));
  }

  visibleRecord(): MatchRecord {
    if (this.knowsAll || !this.#keepsSecrets) return this.record();
    const steps = toRecordSteps(this.history.steps.value.map((step) => this.visible(step)));
    return { ...this.record(), viewer: this.viewer, steps };
  }

  record(): MatchRecord {
    const steps = toRecordSteps(this.history.steps.value);
    return { ...this.#options.record, players: this.#players.value, steps };
  }

  wholeState(): State | undefined {
    if (!this.#isWhole || this.runningMatch.value) return undefined;
    return this.#engine.stateOf(this.history.latest.value);
  }

  /** False in the review of a record that holds only one viewer's view. */
  get #isWhole(): boolean {
    return this.#options.record.viewer === undefined;
  }

  get #isOver(): boolean {
    return this.history.latest.value.ctx.gameover !== undefined;
  }

  get #keepsSecrets(): boolean {
    return hasSecrets(this.game) || this.history.steps.value.some(({ redact }) => redact);
  }

  /**
   * Makes a function that tells whether any step so far looks different to the people here, or to a
   * spectator. Without the spectator, an uncovered screen would tell two people that their hands
   * match.
   */
  #makeViewComparer(): () => boolean {
    const known = new WeakMap<Step, boolean>();
    const differs = (step: Step): boolean => {
      if (!known.has(step)) {
        const views = [null, ...this.mySeats].map((seat) =>
          JSON.stringify(this.#engine.viewOf(step, seat)),
        );
        known.set(step, new Set(views).size > 1);
      }
      return known.get(step)!;
    };
    return () => this.#keepsSecrets && this.history.steps.value.some(differs);
  }

  #botLevel(seat: PlayerID): number | undefined {
    return this.#options.record.players[Number(seat)].bot;
  }

  /** The index of the last step that one of these seats played, or -1. */
  #lastIndexBy(seats: PlayerID[]): number {
    return this.history.steps.value.findLastIndex((step) =>
      seats.some((seat) => seat === actionOf(step)?.playerID),
    );
  }

  /** boardgame.io's own undo: one move of the seat's present turn, if the game allows it. */
  #undoInTurn(seat: PlayerID): void {
    const problem = this.#engine.whyNoUndo(this.history.steps.value, seat);
    if (problem) {
      this.refusal.value = { code: 'not-allowed', problem };
      return;
    }
    const [before, last] = this.history.steps.value.slice(-2);
    const undone = [...this.#undone, last];
    this.#commit(() => this.history.rewindTo(before.stateID));
    this.#undone = undone;
  }

  #redo(seat: PlayerID): void {
    const undone = [...this.#undone];
    const step = undone.pop();
    if (!step || actionOf(step)?.playerID !== seat) {
      this.refusal.value = { code: 'not-allowed', problem: undoProblem('undo-nothing') };
      return;
    }
    this.#commit(() => this.history.put(step));
    this.#undone = undone;
  }

  /** A bot may have nothing to do in a stage that another seat can end. Then the next one is asked. */
  #askFirstOf([playerID, ...others]: PlayerID[]): void {
    const from = this.history.latest.value;
    this.#findMove(playerID, { level: this.#botLevel(playerID)! }, (choice) => {
      const step = choice && this.#engine.play(from, { type: 'move', ...choice, playerID });
      this.#botReply.value = step;
      if (step) return;
      this.#refusedBotMoves++;
      if (others.length > 0) return this.#askFirstOf(others);
      this.botStuck.value = !seatsToMove(from.ctx).some((seat) => this.mySeats.includes(seat));
    });
  }

  /** Changes the history, and drops whatever a bot was working out for the step before. */
  #change(edit: () => void): void {
    this.#options.bots.cancel();
    batch(() => {
      this.#botReply.value = undefined;
      this.#undone = [];
      this.refusal.value = undefined;
      this.seekingHint.value = false;
      this.#hint.value = undefined;
      edit();
    });
  }

  #commit(edit: () => void): void {
    this.#change(edit);
    this.#options.save?.(this.record());
    this.askBotToMove();
  }

  /** A bot is given its seat's view, as on the host: no secret of another seat, and not the seed. */
  #findMove(playerID: PlayerID, options: BotOptions, onFound: (choice: BotChoice) => void): void {
    if (this.runningMatch.value) return;
    const { bots, botSeed } = this.#options;
    const seed = `${botSeed}:${this.history.steps.value.length + this.#refusedBotMoves}`;
    const state = this.#engine.stateFor(this.history.latest.value, playerID);
    bots.cancel();
    bots
      .findMove({ gameName: this.game.name, options: { ...options, seed }, state, playerID })
      .then(onFound, (error: unknown) => {
        console.error(error);
        this.seekingHint.value = false;
        this.botFailed.value = true;
      });
  }
}
