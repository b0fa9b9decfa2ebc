// The bots of a match in this browser: their replies, and the hints that they give. They think in a
// Web Worker, which takes one request at a time.

import { effect, signal } from '@preact/signals';
import type { PlayerID } from 'boardgame.io';
import type { BotOptions } from '../../games/strategy-bot';
import { seatsToMove, type Move } from '../../games/traits';
import { mayBotReact } from '../../protocol/awaited';
import type { WorkerCalls } from '../web-worker';
import type { BotCalls, BotChoice } from './bot.worker';
import { lastIndexBy, type Engine } from './engine';
import type { HistoryStep } from './history';
import type { LocalSession } from './local-session';
import { actingSeat } from './session';

/** How long a bot waits. An instant reply feels mechanical, and hides the move that it answers. */
const botPauseMs = (): number => 450 + Math.random() * 500;

export interface LocalBotsOptions {
  bots: WorkerCalls<BotCalls>;
  /** With the same seed, the bots answer the same moves in the same way. */
  botSeed: string;
  /** The level of the bot that gives hints, by default 5. */
  hintLevel?: number;
}

export class LocalBots {
  readonly seekingHint = signal(false);
  /** The worker did not start. */
  readonly failed = signal(false);
  /** A bot found no move that the game takes, for its own seat or as a hint. */
  readonly stuck = signal(false);

  readonly #session: LocalSession;
  readonly #engine: Engine;
  readonly #options: LocalBotsOptions;
  /** The step that a bot's move leads to. It is held until the cursor has shown the one before. */
  readonly #reply = signal<HistoryStep | undefined>(undefined);
  /** It is for one try: any change clears it, and it does not come back with an undo. */
  readonly #hint = signal<{ seat: PlayerID; move?: Move } | undefined>(undefined);
  /** How many moves of bots the game has refused. It varies their seed, so that a retry differs. */
  #refusedMoves = 0;
  #stopReplies?: () => void;

  constructor(session: LocalSession, engine: Engine, options: LocalBotsOptions) {
    this.#session = session;
    this.#engine = engine;
    this.#options = options;
  }

  /** The acting seat's hint for the latest step, once one has been asked for and found. */
  get hint(): Move | undefined {
    const hint = this.#hint.value;
    return hint?.seat === actingSeat(this.#session) ? hint?.move : undefined;
  }

  start(onReply: (step: HistoryStep) => void): void {
    const { cursor } = this.#session;
    this.#stopReplies = effect(() => {
      const reply = this.#reply.value;
      if (!reply || !cursor.caughtUp.value || cursor.preview.value) return;
      const timer = setTimeout(() => onReply(reply), botPauseMs() / cursor.botSpeed.value);
      return () => clearTimeout(timer);
    });
    this.askToMove();
  }

  stop(): void {
    this.#stopReplies?.();
    this.#options.bots.stop();
  }

  /** Drops whatever was worked out, or is being worked out, for the latest step. */
  cancel(): void {
    this.#options.bots.cancel();
    this.#reply.value = undefined;
    this.seekingHint.value = false;
    this.#hint.value = undefined;
  }

  seekHint(): void {
    const session = this.#session;
    const seat = actingSeat(session);
    if (seat === undefined || session.runningMatch.value) return;
    session.refusal.value = undefined;
    this.seekingHint.value = true;
    this.#findMove(seat, { level: this.#options.hintLevel ?? 5, steady: true }, (hint) => {
      this.#hint.value = { seat, move: hint };
      this.seekingHint.value = false;
      // A bot that is also to move was interrupted.
      this.askToMove();
      this.stuck.value = !hint;
    });
  }

  /** Starts a bot thinking, if one is to move. Of several, the one that has waited longest goes first. */
  askToMove(): void {
    this.failed.value = this.stuck.value = false;
    if (!this.#session.ready) return;
    const { awaited, history } = this.#session;
    const steps = history.steps.value;
    const { ctx } = history.latest.value;
    const hasReacted = (seat: PlayerID): boolean => {
      const index = lastIndexBy(steps, [seat]);
      return steps[index - 1]?.ctx.turn === ctx.turn && index > lastIndexBy(steps, awaited);
    };
    const bots = seatsToMove(ctx)
      .filter((seat) => this.#session.botLevel(seat) !== undefined)
      .filter((seat) => awaited.includes(seat) || mayBotReact(ctx, seat, hasReacted(seat)))
      .toSorted((a, b) => lastIndexBy(steps, [a]) - lastIndexBy(steps, [b]));
    if (bots.length > 0) this.#askFirstOf(bots);
  }

  /** A bot may have nothing to do in a stage that another seat can end. Then the next one is asked. */
  #askFirstOf([playerID, ...others]: PlayerID[]): void {
    const { history, mySeats } = this.#session;
    const from = history.latest.value;
    this.#findMove(playerID, { level: this.#session.botLevel(playerID)! }, (choice) => {
      const step = choice && this.#engine.play(from, { type: 'move', ...choice, playerID });
      this.#reply.value = step;
      if (step) return;
      this.#refusedMoves++;
      if (others.length > 0) return this.#askFirstOf(others);
      this.stuck.value = !seatsToMove(from.ctx).some((seat) => mySeats.includes(seat));
    });
  }

  /** A bot is given its seat's view, as on the host: no secret of another seat, and not the seed. */
  #findMove(playerID: PlayerID, options: BotOptions, onFound: (choice: BotChoice) => void): void {
    const { game, history, runningMatch } = this.#session;
    if (runningMatch.value) return;
    const { bots, botSeed } = this.#options;
    const seed = `${botSeed}:${history.steps.value.length + this.#refusedMoves}`;
    const state = this.#engine.stateFor(history.latest.value, playerID);
    bots.cancel();
    bots
      .findMove({ gameName: game.name, options: { ...options, seed }, state, playerID })
      .then(onFound, (error: unknown) => {
        console.error(error);
        this.seekingHint.value = false;
        this.failed.value = true;
      });
  }
}
