import { batch, computed, signal, type Signal } from '@preact/signals';
import type { LogEntry, PlayerID, State } from 'boardgame.io';
import { hasSecrets } from '../../games/secrets';
import { seatsToMove, sidesOf, type TableGame } from '../../games/traits';
import type { MatchRecord, Step } from '../../protocol/record';
import type { Player } from '../../protocol/table';
import { undoProblem } from '../../protocol/undo';
import { Cursor } from './cursor';
import { actionOf, Engine, lastIndexBy, plainLogOf, type Viewer } from './engine';
import { fromRecordSteps, History, type HistoryStep, toRecordSteps } from './history';
import { LocalBots, type LocalBotsOptions } from './local-bots';
import { PendingMove } from './pending-move';
import { resignationStep, resigningSeat } from './resignation';
import type { SeatAction, Session, SessionPlayer, SessionRefusal } from './session';
import { SharedDevice } from './shared-device';

interface LocalSessionOptions extends LocalBotsOptions {
  game: TableGame;
  record: MatchRecord;
  /** The match is only looked through: nobody has a seat, and no bot moves. */
  review?: boolean;
  /** In the review of a match that the person played, their seat. */
  playedAs?: PlayerID;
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
  readonly bots: LocalBots;
  readonly sides: PlayerID[][];
  readonly mySeats: PlayerID[];
  readonly device?: SharedDevice;
  readonly running: boolean;
  readonly ready: boolean;
  /** Cleared by the next change or hint. */
  readonly refusal = signal<SessionRefusal | undefined>(undefined);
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
  /** The steps that a board has undone and may redo, the next one last. */
  #undone: HistoryStep[] = [];

  constructor(options: LocalSessionOptions) {
    const { game, record, review } = options;
    this.#options = options;
    this.#engine = new Engine(game, record);
    this.#players = signal(record.players);
    this.game = game;
    this.bots = new LocalBots(this, this.#engine, options);
    this.sides = sidesOf(game, record.steps[0]);
    this.ready = this.running = !review;
    this.mySeats = record.players.flatMap(({ bot }, seat) => (bot || review ? [] : `${seat}`));
    this.history = new History(fromRecordSteps(record.steps));
    this.cursor = new Cursor(this.history, {
      traits: game.table,
      isBot: (seat) => this.botLevel(seat) !== undefined,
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
    const hasOwnMove = this.#lastOwnIndex > 0;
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

  botLevel(seat: PlayerID): number | undefined {
    return this.#options.record.players[Number(seat)].bot;
  }

  start(): void {
    this.bots.start((reply) => this.#commit(() => this.history.put(reply)));
  }

  stop(): void {
    this.bots.stop();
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
    const { stateID } = this.history.steps.value[this.#lastOwnIndex - 1];
    this.#commit(() => {
      this.history.rewindTo(stateID);
      this.cursor.jumpToEnd();
    });
  }

  /** The match up to a person's last move or event, to play on from as a new game. */
  recordBeforeOwnMove(): MatchRecord {
    const record = this.record();
    return { ...record, steps: record.steps.slice(0, this.#lastOwnIndex) };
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

  get #lastOwnIndex(): number {
    return lastIndexBy(this.history.steps.value, this.mySeats);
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

  /** Changes the history, and drops whatever a bot was working out for the step before. */
  #change(edit: () => void): void {
    batch(() => {
      this.bots.cancel();
      this.#undone = [];
      this.refusal.value = undefined;
      edit();
    });
  }

  #commit(edit: () => void): void {
    this.#change(edit);
    this.#options.save?.(this.record());
    this.bots.askToMove();
  }
}
