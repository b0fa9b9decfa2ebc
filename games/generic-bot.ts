// A bot for any game that has `ai.enumerate`, made of boardgame.io's own two.

import type { Game, PlayerID, State } from 'boardgame.io';
import { Bot, MCTSBot } from 'boardgame.io/ai';
import { CreateGameReducer } from 'boardgame.io/internal';
import { readOutcome } from './outcome';
import { hasSecrets } from './secrets';
import { interpolateRoots, type Level, requireLevel, RUNGS } from './strategy';
import { winnersOf, type TableGame } from './traits';

type Choice = Awaited<ReturnType<Bot['play']>>;
type Action = Choice['action'];

/**
 * The playouts of a search at levels 2 and 3. It is not timed, since a Worker's clock stands still
 * while code runs.
 */
const PLAYOUTS = { least: 30, most: 250 };
const PLAYOUT_DEPTH = 12;
/** A longer search would take seconds, since it runs the game through boardgame.io's reducer. */
const TOP_LEVEL = 3;

/** A game with secrets has only level 1, since moves cannot be tried out on one seat's view. */
export function genericLevels(game: Game): number[] {
  if (!game.ai?.enumerate) return [];
  return hasSecrets(game) ? [1] : RUNGS.filter((level) => level <= TOP_LEVEL);
}

interface GenericBotOptions {
  level: Level;
  /** The same seed and the same states give the same moves. */
  seed?: string | number;
}

/** Above the game's highest level, the bot plays as at that level. */
export function createGenericBot(game: Game, { level, seed = 0 }: GenericBotOptions): Bot {
  requireLevel(level);
  const highest = genericLevels(game).at(-1);
  if (highest) return new GenericBot(game, Math.min(level, highest), seed);
  throw new RangeError(`${game.name ?? 'The game'} has no ai.enumerate, so no bot`);
}

/** `MCTSBot` understands only `{ winner: '0' }` and `{ draw: true }`. This gives it those. */
class Search extends MCTSBot {
  readonly #game: TableGame;
  readonly #seat: PlayerID;

  constructor(options: ConstructorParameters<typeof MCTSBot>[0], seat: PlayerID) {
    super(options);
    this.#game = options.game as TableGame;
    this.#seat = seat;
  }

  override playout(node: Parameters<MCTSBot['playout']>[0]): object | undefined {
    const outcome = readOutcome({ ...node.state.ctx, gameover: super.playout(node) }, this.#game);
    if (!outcome) return undefined;
    if ('draw' in outcome) return outcome.losers?.includes(this.#seat) ? {} : { draw: true };
    return { winner: winnersOf(outcome).includes(this.#seat) ? this.#seat : outcome.winner };
  }
}

class GenericBot extends Bot {
  readonly #game: Game;
  readonly #level: Level;

  constructor(game: Game, level: Level, seed: string | number) {
    super({ enumerate: game.ai!.enumerate, seed });
    // A copy: boardgame.io writes its defaults into a game.
    this.#game = { ...game };
    this.#level = level;
  }

  async play(state: State, playerID: PlayerID): Promise<Choice> {
    // boardgame.io's `Step` takes a missing action to mean that there is no move.
    if (state.ctx.gameover !== undefined) return {} as Choice;
    const actions = this.enumerate(state.G, state.ctx, playerID);
    if (actions.length === 0) throw new Error(`ai.enumerate lists no move for seat ${playerID}`);
    if (actions.length === 1 || hasSecrets(this.#game)) return { action: this.random(actions) };

    const reduce = CreateGameReducer({ game: this.#game });
    // Some games list more moves than they take.
    const isTaken = (action: Action) => !reduce(this.#copyOf(state), action).transients?.error;
    let any: Action;
    do [any] = actions.splice(this.random(actions.length), 1);
    while (actions.length > 0 && !isTaken(any));
    const best = await this.#search(state, playerID);
    return { action: best && isTaken(best) ? best : any };
  }

  async #search(state: State, playerID: PlayerID): Promise<Action | undefined> {
    const iterations = this.#playouts();
    if (iterations === 0) return undefined;
    const search = { iterations, playoutDepth: PLAYOUT_DEPTH };
    const game = this.#game;
    const options = { ...search, game, enumerate: game.ai!.enumerate, seed: this.random() };
    return (await new Search(options, playerID).play(this.#copyOf(state), playerID)).action;
  }

  /** Level 1 moves at random, and up to level 2 the bot searches on a growing share of its moves. */
  #playouts(): number {
    const level = this.#level;
    if (level >= 2) return Math.round(interpolateRoots(PLAYOUTS.least, PLAYOUTS.most, level - 2));
    return level > 1 && this.random() < level - 1 ? PLAYOUTS.least : 0;
  }

  /** A state to try moves on. It has dice of its own, so the bot cannot foresee the match's. */
  #copyOf({ G, ctx, plugins, _stateID }: State): State {
    const random = { data: { seed: this.random() } };
    const copied = structuredClone({ ctx, plugins: { ...plugins, random } });
    return { G, ...copied, _stateID, _undo: [], _redo: [] };
  }
}
