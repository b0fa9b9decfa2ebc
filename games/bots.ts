import type { PlayerID, State } from 'boardgame.io';
import { Bot } from 'boardgame.io/ai';
import { carromStrategy } from './carrom/bot/strategy';
import { seededRandom } from './random';
import { ringoStrategy } from './ringo/bot/strategy';
import { requireLevel, STEPS, type Strategy } from './strategy';

// A bot is given only states of its own game, so the list need not know their types.
const STRATEGIES = new Map<string, Strategy<never>>([
  ['ringo', ringoStrategy],
  ['carrom', carromStrategy],
]);

/** The levels of each game that fit about 200 ms of CPU a move, and so may run on a server. */
export const SERVER_LEVELS: Record<string, number[]> = {
  ringo: [...STEPS],
  carrom: [...STEPS],
};

export interface BotOptions {
  /** From 1, which a child beats, to 5, fractions included. */
  level: number;
  /** The same seed and the same states give the same moves. */
  seed?: string | number;
  /** Play the intended move, without the level's human-like error: a hint. */
  steady?: boolean;
}

export function createBot(gameName: string, options: BotOptions): Bot {
  const { level, seed = 0, steady } = options ?? {};
  const strategy = STRATEGIES.get(gameName);
  if (!strategy) {
    const games = [...STRATEGIES.keys()].join(', ');
    throw new RangeError(`No bot plays "${gameName}": the games are ${games}`);
  }
  requireLevel(level);
  return new StrategyBot(strategy, { level, seed, steady });
}

class StrategyBot extends Bot {
  readonly #strategy: Strategy<never>;
  readonly #settings: BotOptions;
  #movesPlayed = 0;

  constructor(strategy: Strategy<never>, settings: BotOptions) {
    super({ enumerate: () => [], seed: settings.seed });
    this.#strategy = strategy;
    this.#settings = settings;
  }

  async play({ G, ctx, _stateID }: State, playerID: PlayerID): ReturnType<Bot['play']> {
    // boardgame.io's `Step` takes a missing action to mean that there is no move.
    if (ctx.gameover !== undefined) return {} as Awaited<ReturnType<Bot['play']>>;
    const { level, seed, steady } = this.#settings;
    // Every move draws afresh, whether one bot plays a whole game or a new one is made each time.
    const random = seededRandom(`${seed}/${_stateID ?? ctx.turn}/${this.#movesPlayed++}`);
    const { name, args } = this.#strategy({ G: G as never, ctx }, { level, random, steady });
    const payload = { type: name, args, playerID, credentials: undefined };
    return { action: { type: 'MAKE_MOVE', payload } };
  }
}
