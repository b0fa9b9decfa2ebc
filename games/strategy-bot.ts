// A game's own `Strategy` as a boardgame.io bot.

import type { PlayerID, State } from 'boardgame.io';
import { Bot } from 'boardgame.io/ai';
import { seededRandom } from './random';
import { requireLevel, type Strategy } from './strategy';

export interface BotOptions {
  /** From 1, which a child beats, to 5, fractions included. */
  level: number;
  /** The same seed and the same states give the same moves. */
  seed?: string | number;
  /** Play the intended move, without the level's human-like error: a hint. */
  steady?: boolean;
}

export class StrategyBot extends Bot {
  readonly #strategy: Strategy<never>;
  readonly #settings: BotOptions;
  #movesPlayed = 0;

  constructor(strategy: Strategy<never>, settings: BotOptions) {
    super({ enumerate: () => [], seed: settings.seed ?? 0 });
    requireLevel(settings.level);
    this.#strategy = strategy;
    this.#settings = settings;
  }

  async play({ G, ctx, _stateID }: State, playerID: PlayerID): ReturnType<Bot['play']> {
    // boardgame.io's `Step` takes a missing action to mean that there is no move.
    if (ctx.gameover !== undefined) return {} as Awaited<ReturnType<Bot['play']>>;
    const { level, seed = 0, steady } = this.#settings;
    // Every move draws afresh, whether one bot plays a whole game or a new one is made each time.
    const random = seededRandom(`${seed}/${_stateID ?? ctx.turn}/${this.#movesPlayed++}`);
    const move = this.#strategy({ G: G as never, ctx, playerID }, { level, random, steady });
    if (typeof move?.name !== 'string' || !Array.isArray(move.args)) {
      throw new TypeError(`A strategy must return { name, args }, not ${JSON.stringify(move)}`);
    }
    const payload = { type: move.name, args: move.args, playerID, credentials: undefined };
    return { action: { type: 'MAKE_MOVE', payload } };
  }
}
