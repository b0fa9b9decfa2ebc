// Random moves, and whole games of them that are the same in every run.

import type { Game } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import { pick, seededRandom, type Random } from '../../games/random';
import type { Move, Position } from '../../games/traits';

export interface ScriptedMove extends Move {
  seat: number;
}

/** One of the moves that the game lists for the player whose turn it is. */
export function randomMove(game: Game, { G, ctx }: Position, random: Random): Move {
  const choices = game.ai!.enumerate(G, ctx, ctx.currentPlayer);
  const { move, args } = pick(choices, random) as { move: string; args: unknown[] };
  // Through JSON, as the server will get it: -0 becomes 0.
  return JSON.parse(JSON.stringify({ name: move, args }));
}

/** Each game is at least `shortest` moves long. */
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
