import { batch, effect, signal, untracked } from '@preact/signals';
import type { PlayerID, State } from 'boardgame.io';
import type { Level } from '../../games/strategy';
import type { Move } from '../../games/traits';
import type { MatchRecord, Step } from '../../protocol/record';
import type { GameCard, GameView } from '../games/contract';
import {
  moveOf,
  observedClient,
  type ClientAction,
  type DebugOptions,
  type GameClient,
} from '../debug/client';
import type { Match, Player } from './session';
import { text } from '../match-view/text';
import { Timeline } from './cursor';
import type { Question } from './bot.worker';
import { actionOf, canShow, logOf, stateAt } from './engine';
import { saveGame, watchGame, type SavedGame } from '../storage/saved-games';
import { Thinker } from './bot-worker';

/** An instant reply feels like a machine, and hides the move that it answers. */
const pauseMs = (): number => 450 + Math.random() * 500;

/** A game in this browser: people at one device, bots, or both. */
export class LocalMatch implements Match {
  readonly timeline: Timeline;
  readonly mine: PlayerID[];
  readonly ready: boolean;
  readonly hint = signal<Move | 'seeking' | undefined>(undefined);
  readonly trouble = signal<'unsaved' | 'bot' | undefined>(undefined);

  readonly #id: string;
  readonly #saved: SavedGame;
  readonly #thinker = new Thinker();
  /** The bot's move for the last step, held until the table has shown that step. */
  readonly #reply = signal<Move | undefined>(undefined);
  readonly #listening = new AbortController();
  #client: GameClient;
  #stopReplying?: () => void;

  constructor(
    readonly card: GameCard,
    readonly view: GameView,
    id: string,
    saved: SavedGame,
  ) {
    const { players, steps } = saved.record;
    this.#id = id;
    this.#saved = saved;
    this.ready = !saved.review;
    this.mine = players.flatMap(({ bot }, seat) => (bot || saved.review ? [] : `${seat}`));
    this.timeline = new Timeline(steps, {
      traits: view.game.table,
      isBot: ({ move }) => this.#levelAt(move?.playerID) !== undefined,
    });
    this.#client = this.#makeClient();
  }

  get players(): Player[] {
    return this.#saved.record.players.map(({ name, bot }, seat) => {
      const unnamed = this.mine.length === 1 ? text().you : text().player(seat + 1);
      return { name: bot ? text().botName(bot) : (name ?? unnamed), bot: bot !== undefined };
    });
  }

  get canUndo(): boolean {
    return this.#lastOwnMove() > 0;
  }

  start(): void {
    this.#stopReplying = effect(() => {
      const reply = this.#reply.value;
      if (!reply || !this.timeline.caughtUp.value || this.timeline.preview.value) return;
      const timer = setTimeout(() => this.move(reply), pauseMs());
      return () => clearTimeout(timer);
    });
    // Another tab may play on in this game. Its bots reply there, unless the person comes back.
    watchGame(this.#id, ({ record }) => this.#adopt(record.steps), this.#listening.signal);
    addEventListener('focus', () => this.wakeBot(), { signal: this.#listening.signal });
    this.#save();
    this.wakeBot();
  }

  stop(): void {
    this.#listening.abort();
    this.#stopReplying?.();
    this.#thinker.stop();
    this.timeline.stop();
    this.#retireClient();
  }

  move(move: Move): void {
    // Not the client's `moves`, which play for whichever seat the debug panel has picked.
    const { store } = this.#client;
    store.dispatch(actionOf({ ...move, playerID: store.getState().ctx.currentPlayer }));
  }

  /** Takes back a person's last move, and the bots' moves since. */
  undo(): void {
    const steps = this.#steps.slice(0, this.#lastOwnMove());
    if (steps.length === 0) return;
    this.#change(steps, 'jump');
    this.#sync(this.#client);
  }

  seekHint(): void {
    this.hint.value = 'seeking';
    this.#ask({ level: 5, steady: true }, (move) => (this.hint.value = move));
  }

  wakeBot(): void {
    if (this.trouble.value === 'bot') this.trouble.value = undefined;
    const { currentPlayer, gameover } = this.#steps[this.#steps.length - 1].ctx;
    const level = this.#levelAt(currentPlayer);
    if (level && gameover === undefined && this.ready) {
      this.#ask({ level }, (move) => (this.#reply.value = move));
    }
  }

  record(): MatchRecord {
    return { ...this.#saved.record, steps: this.#steps };
  }

  debug(options: DebugOptions): () => void {
    // A client takes its panel when it is made, and the steps can make it again.
    const replaceClient = (debug?: DebugOptions): void => {
      this.#retireClient();
      this.#client = this.#makeClient(debug);
    };
    replaceClient(options);
    this.#client.start();
    return replaceClient;
  }

  get #steps(): Step[] {
    return this.timeline.steps.value;
  }

  #levelAt(seat: PlayerID | undefined): Level | undefined {
    return this.#saved.record.players[Number(seat)]?.bot as Level | undefined;
  }

  #lastOwnMove(): number {
    return Math.max(
      0,
      this.#steps.findLastIndex(({ move }) => move && this.mine.includes(move.playerID)),
    );
  }

  #makeClient(debug: DebugOptions | false = false): GameClient {
    const client: GameClient = observedClient(
      { game: this.view.game, numPlayers: this.#saved.record.players.length, debug },
      {
        onAction: (action, before) => {
          if (client === this.#client) this.#follow(action, before);
        },
        onChange: (preview) => (this.timeline.preview.value = preview),
      },
    );
    untracked(() => this.#sync(client));
    return client;
  }

  #retireClient(): void {
    const client = this.#client;
    client.stop();
    // The panel's simulation has no stop button: it runs until its game is over.
    const { ctx, ...state } = client.store.getState();
    client.store.getState = () => ({ ...state, ctx: { ...ctx, gameover: true } });
  }

  #sync(client: GameClient): void {
    const { game } = this.view;
    const steps = this.#steps;
    client.store.dispatch({
      type: 'SYNC',
      clientOnly: true,
      state: stateAt(game, steps, steps.length - 1),
      initialState: stateAt(game, steps, 0),
      log: logOf(steps),
    });
  }

  /** Keeps the steps equal to the client, whether the board, a bot or the panel changed it. */
  #follow(action: ClientAction, before: State | null): void {
    const { G, ctx, _stateID } = this.#client.store.getState();
    if (action.type === 'MAKE_MOVE' && _stateID !== before?._stateID) {
      this.#change([...this.#steps, { G, ctx, move: moveOf(action) }], 'play');
    } else if (action.type === 'RESET') {
      this.#change([{ G, ctx }], 'jump');
    } else if (action.type === 'SYNC' && !action.log) {
      // The panel's restore brings a position without its history, saved in any game at all.
      if (canShow(this.view, { G, ctx }, this.players.length)) this.#change([{ G, ctx }], 'jump');
      queueMicrotask(() => this.#sync(this.#client));
    }
  }

  #adopt(steps: Step[]): void {
    this.#show(steps, 'jump');
    this.#sync(this.#client);
  }

  #change(steps: Step[], how: 'play' | 'jump'): void {
    this.#show(steps, how);
    this.#save();
    this.wakeBot();
  }

  #show(steps: Step[], how: 'play' | 'jump'): void {
    this.#thinker.cancel();
    batch(() => {
      this.#reply.value = undefined;
      this.hint.value = undefined;
      if (how === 'play') this.timeline.update(steps);
      else this.timeline.reset(steps);
    });
  }

  #save(): void {
    const saved = saveGame(this.#id, { ...this.#saved, record: this.record() });
    this.trouble.value = saved ? undefined : 'unsaved';
  }

  #ask(options: Omit<Question['options'], 'seed'>, answer: (move: Move) => void): void {
    const steps = this.#steps;
    const state = stateAt(this.view.game, steps, steps.length - 1);
    this.#thinker
      .think({
        gameName: this.card.name,
        options: { ...options, seed: `${this.#id}:${steps.length}` },
        state,
        playerID: state.ctx.currentPlayer,
      })
      .then(answer, (error: unknown) => {
        console.error(error);
        this.hint.value = undefined;
        this.trouble.value = 'bot';
      });
  }
}
