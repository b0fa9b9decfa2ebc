import { MCTSBot, RandomBot, type Bot } from 'boardgame.io/ai';
import { createBot } from '../../games/bots';
import { isLevel } from '../../games/strategy';
import type { TableGame } from '../../games/traits';
import { UsageError, parseWholeNumber } from '../usage';
import { FeaturesOnlyBot } from './features-only';
import { TwoPlyBot } from './two-ply';

/** A bot named on the command line. A new instance is made for each game. */
export interface ArenaBot {
  name: string;
  create(seed: string): Bot;
}

export const BOT_NAMES = `  1 to 5          this project's levels, fractions included
  mcts[:N]        boardgame.io's MCTSBot at N iterations (200)
  random          boardgame.io's RandomBot
  features        Ringo only: the first release's level 5, which has no networks
  two-ply         Ringo only: looks at its move and the reply, and counts pieces`;

export function findBot(game: TableGame, name: string): ArenaBot {
  const level = Number(name);
  if (isLevel(level)) {
    return { name: `level ${level}`, create: (seed) => createBot(game.name, { level, seed }) };
  }
  const enumerate = game.ai?.enumerate ?? (() => []);
  if (name === 'random') return { name, create: (seed) => new RandomBot({ enumerate, seed }) };
  if (name === 'two-ply' && game.name === 'ringo') {
    return { name, create: (seed) => new TwoPlyBot({ enumerate, seed }) };
  }
  if (name === 'features' && game.name === 'ringo') {
    return { name, create: (seed) => new FeaturesOnlyBot(seed) };
  }
  const [kind, count = '200'] = name.split(':');
  if (kind !== 'mcts') {
    throw new UsageError(`No bot "${name}" plays ${game.name}. The bots are:\n${BOT_NAMES}`);
  }
  const iterations = parseWholeNumber('The iterations of mcts', count, 1, 1_000_000);
  return {
    name: `mcts:${iterations}`,
    create: (seed) => new MCTSBot({ game, enumerate, iterations, seed }),
  };
}
