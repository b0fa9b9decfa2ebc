// The bots that can be named on the command line, for `tavolo solve play` and for the lab.

import type { PlayerID, State } from 'boardgame.io';
import { Bot, MCTSBot, RandomBot } from 'boardgame.io/ai';
import { createBot } from '../../games/bots';
import { seededRandom } from '../../games/random';
import { findBestMove } from '../../games/ringo/bot/best-move';
import { FEATURES_ONLY } from '../../games/ringo/bot/estimator';
import { LEVEL_SETTINGS } from '../../games/ringo/bot/strategy';
import { ringOf } from '../../games/ringo/cells';
import type { RingoState } from '../../games/ringo/match';
import { applyMove, legalMoves, victory, type Board, type Variant } from '../../games/ringo/rules';
import { isLevel } from '../../games/strategy';
import type { TableGame } from '../../games/traits';
import { UsageError, parseWholeNumber } from '../usage';

export type Player = Pick<Bot, 'play'>;

/** A new instance is made for each game. */
export interface ArenaBot {
  name: string;
  create(seed: string): Player;
}

export const BOT_NAMES = `  1 to 5          this project's levels, fractions included
  mcts[:N]        boardgame.io's MCTSBot at N iterations (200)
  random          boardgame.io's RandomBot
  features        Ringo only: level 5 without its networks, and with more positions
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
    return { name, create: (seed) => featuresOnlyBot(seed) };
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

function featuresOnlyBot(seed: string): Player {
  const random = seededRandom(seed);
  const settings = {
    ...LEVEL_SETTINGS[5],
    positions: 300_000,
    mix: FEATURES_ONLY,
    selective: false,
  };
  return {
    async play({ G }: State<RingoState>, playerID: PlayerID) {
      const { from, to } = findBestMove(G, settings, random);
      const payload = { type: 'move', args: [from, to], playerID, credentials: undefined };
      return { action: { type: 'MAKE_MOVE', payload } };
    },
  };
}

const WIN = 10_000;
const PIECE = 100;

/** A baseline for Ringo that shares no code with the search. It looks at its move and the reply. */
class TwoPlyBot extends Bot {
  async play({ G, ctx }: State<RingoState>, playerID: PlayerID): ReturnType<Bot['play']> {
    const scores = legalMoves(G.board, G.options).map(
      (move) => -negamax(applyMove(G.board, move), G.options, 1),
    );
    const best = Math.max(...scores);
    const actions = this.enumerate(G, ctx, playerID);
    return { action: this.random(actions.filter((_, index) => scores[index] === best)) };
  }
}

function negamax(board: Board, variant: Variant, plies: number): number {
  const won = victory(board, variant);
  if (won) return (won.winner === board.toMove ? 1 : -1) * (WIN + plies);
  if (plies === 0) return board.toMove === 'attackers' ? evaluate(board) : -evaluate(board);
  const replies = legalMoves(board, variant);
  return Math.max(...replies.map((move) => -negamax(applyMove(board, move), variant, plies - 1)));
}

/** For the attackers: pieces, and then nearness to the castle, for both sides. */
function evaluate({ attackers, defenders, castle }: Board): number {
  const total = (cells: Board['attackers']): number =>
    cells.reduce((sum, cell) => sum + PIECE - ringOf(cell), 0);
  return castle * PIECE + total(attackers) - total(defenders);
}
