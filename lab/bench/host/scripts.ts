import type { Game } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import { seededRandom } from '../../../games/random';
import { randomMove } from '../../harness/moves';
import type { ScriptedMove } from './match';

/** Whole games of random moves, each at least `shortest` moves long, and the same in every run. */
export function scriptGames(game: Game, count: number, shortest: number): ScriptedMove[][] {
  const games: ScriptedMove[][] = [];
  for (let seed = 0; games.length < count; seed++) {
    const random = seededRandom(seed);
    const client = Client({ game, numPlayers: 2, debug: false });
    const moves: ScriptedMove[] = [];
    for (let state = client.getState()!; !state.ctx.gameover; state = client.getState()!) {
      const move = randomMove(game, state, random);
      moves.push({ seat: Number(state.ctx.currentPlayer), ...move });
      client.moves[move.name](...move.args);
    }
    if (moves.length >= shortest) games.push(moves);
  }
  return games;
}
