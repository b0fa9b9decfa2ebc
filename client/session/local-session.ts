import { batch, effect, signal } from '@preact/signals';
import type { LogEntry, PlayerID } from 'boardgame.io';
import type { BotOptions } from '../../games/bots';
import { seatsToMove, type Move, type TableGame } from '../../games/traits';
import type { MatchRecord, Step } from '../../protocol/record';
import type { BotWorker } from './bot-worker';
import { Cursor } from './cursor';
import { Engine, toReducerAction, type GameAction } from './engine';
import { History, type HistoryStep } from './history';
import { fromRecordSteps, toRecordSteps } from './record-steps';
import { mySeatToMove, type Session, type SessionPlayer, type Snapshot } from './session';

/** How long a bot waits. An instant reply feels mechanical, and hides the move that it answers. */
const botPauseMs = (): number => 450 + Math.random() * 500;

const HINT_BOT = { level: 5, steady: true };

export interface LocalSessionOptions {
  game: TableGame;
  record: MatchRecord;
  /** The match is only looked through: nobody has a seat, and no bot moves. */
  review?: boolean;
  bots: Pick<BotWorker, 'findMove' | 'cancel' | 'stop'>;
  /** With the same seed, the bots answer the same moves in the same way. */
  botSeed: string;
  /** Called after each change. Returns whether the record will survive a reload. */
  save?(record: MatchRecord): boolean;
}

/** A match that runs in this browser: people at one device, bots, or both. */
export class LocalSession implements Session {
  readonly game: TableGame;
  readonly history: History;
  readonly cursor: Cursor;
  readonly mySeats: PlayerID[];
  readonly ready: boolean;
  readonly #players: SessionPlayer[];
  readonly seekingHint = signal(false);
  readonly botFailed = signal(false);
  readonly unsaved = signal(false);

  readonly #options: LocalSessionOptions;
  readonly #engine: Engine;
  /** A bot's move from the latest step. It is held until the cursor has shown that step. */
  readonly #botReply = signal<GameAction | undefined>(undefined);
  #stopBotReplies?: () => void;

  constructor(options: LocalSessionOptions) {
    const { game, record, review } = options;
    this.#options = options;
    this.#engine = new Engine(game, record);
    this.game = game;
    this.#players = record.players;
    this.ready = !review;
    this.mySeats = record.players.flatMap(({ bot }, seat) => (bot || review ? [] : `${seat}`));
    this.history = new History(fromRecordSteps(record.steps));
    this.cursor = new Cursor(this.history, {
      traits: game.table,
      isBot: (seat) => this.#botLevel(seat) !== undefined,
    });
  }

  /** In the record of a match where a seat changed hands, those who played the step shown. */
  get players(): SessionPlayer[] {
    const ahead = this.history.steps.value.slice(this.cursor.index.value);
    return this.#players.map(
      (player, seat) => ahead.find(({ move }) => move?.playerID === `${seat}`)?.player ?? player,
    );
  }

  get canUndo(): boolean {
    return this.#lastOwnMoveIndex() > 0;
  }

  /** The hint for the latest step, once one has been asked for and found. */
  get hint(): Move | undefined {
    return this.history.notesOn(this.history.latest.value.stateID).hint;
  }

  start(): void {
    this.#stopBotReplies = effect(() => {
      const reply = this.#botReply.value;
      if (!reply || !this.cursor.caughtUp.value || this.cursor.preview.value) return;
      const timer = setTimeout(() => this.play(reply), botPauseMs());
      return () => clearTimeout(timer);
    });
    this.#save();
    this.askBotToMove();
  }

  stop(): void {
    this.#stopBotReplies?.();
    this.#options.bots.stop();
    this.cursor.stop();
  }

  play(action: GameAction): void {
    const step = this.#engine.play(this.history.latest.value, action);
    if (step) this.#commit(() => this.history.put(step));
  }

  /** Takes back a person's last move, and the bots' moves since. */
  undo(): void {
    if (!this.canUndo) return;
    const { stateID } = this.history.steps.value[this.#lastOwnMoveIndex() - 1];
    this.#commit(() => {
      this.history.rewindTo(stateID);
      this.cursor.jumpToEnd();
    });
  }

  restartFrom({ G, ctx, plugins }: Step): void {
    this.#commit(() => this.history.restart({ stateID: 0, G, ctx, plugins }));
  }

  /** Shows what another tab has played. That tab saves it, and its bots answer it. */
  follow({ steps }: MatchRecord): void {
    this.#change(() => {
      this.history.replace(fromRecordSteps(steps));
      this.cursor.jumpToEnd();
    });
  }

  seekHint(): void {
    const seat = mySeatToMove(this);
    if (seat === undefined) return;
    const { stateID } = this.history.latest.value;
    this.seekingHint.value = true;
    this.#findMove(seat, HINT_BOT, (hint) => {
      this.history.annotate(stateID, { hint });
      this.seekingHint.value = false;
      // The worker takes one request at a time, so a bot that is also to move was interrupted.
      this.askBotToMove();
    });
  }

  /** Starts a bot thinking, if one is to move. Where several are, they move one after another. */
  askBotToMove(): void {
    this.botFailed.value = false;
    if (!this.ready) return;
    for (const playerID of seatsToMove(this.history.latest.value.ctx)) {
      const level = this.#botLevel(playerID);
      if (level === undefined) continue;
      return this.#findMove(playerID, { level }, (move) => {
        this.#botReply.value = { type: 'move', ...move, playerID };
      });
    }
  }

  /** People who share the device see the view of whichever of them is to move. */
  visible(step: Step): Step {
    if (this.#options.review) return step;
    const viewer = this.mySeats.length === 1 ? this.mySeats[0] : mySeatToMove(this);
    return this.#engine.viewOf(step, viewer ?? null);
  }

  record(): MatchRecord {
    return { ...this.#options.record, steps: toRecordSteps(this.history.steps.value) };
  }

  snapshot(): Snapshot {
    const steps = this.history.steps.value;
    return {
      state: this.#engine.stateOf(this.history.latest.value),
      initialState: this.#engine.stateOf(steps[0]),
      log: steps.slice(1).flatMap((step, before) => logEntryOf(steps[before], step)),
    };
  }

  #botLevel(seat: PlayerID): number | undefined {
    return this.#players[Number(seat)].bot;
  }

  #lastOwnMoveIndex(): number {
    const steps = this.history.steps.value;
    return steps.findLastIndex(({ move }) => move && this.mySeats.includes(move.playerID));
  }

  /** Changes the history, and drops whatever a bot was working out for the step before. */
  #change(edit: () => void): void {
    this.#options.bots.cancel();
    batch(() => {
      this.#botReply.value = undefined;
      this.seekingHint.value = false;
      // A hint is for one try: it does not come back with an undo.
      this.history.annotate(this.history.latest.value.stateID, { hint: undefined });
      edit();
    });
  }

  #commit(edit: () => void): void {
    this.#change(edit);
    this.#save();
    this.askBotToMove();
  }

  #save(): void {
    this.unsaved.value = this.#options.save?.(this.record()) === false;
  }

  #findMove(playerID: PlayerID, options: BotOptions, onFound: (move: Move) => void): void {
    const { bots, botSeed } = this.#options;
    const seed = `${botSeed}:${this.history.steps.value.length}`;
    const state = this.#engine.stateOf(this.history.latest.value);
    bots
      .findMove({ gameName: this.game.name, options: { ...options, seed }, state, playerID })
      .then(onFound, (error: unknown) => {
        console.error(error);
        this.seekingHint.value = false;
        this.botFailed.value = true;
      });
  }
}

function logEntryOf({ stateID, ctx }: HistoryStep, { move }: HistoryStep): LogEntry[] {
  if (!move) return [];
  const action = toReducerAction({ type: 'move', ...move });
  return [{ action, _stateID: stateID, turn: ctx.turn, phase: ctx.phase }];
}
