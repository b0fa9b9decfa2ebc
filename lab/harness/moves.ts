import type { Game } from 'boardgame.io';
import type { Random } from '../../games/random';
import type { Move, Position } from '../../games/traits';

/** One of the moves that the game lists for the player whose turn it is. */
export function randomMove(game: Game, { G, ctx }: Position, random: Random): Move {
  const choices = game.ai!.enumerate(G, ctx, ctx.currentPlayer);
  const { move, args } = choices[Math.floor(random() * choices.length)] as {
    move: string;
    args: unknown[];
  };
  // Through JSON, as the server will get it: -0 becomes 0.
  return JSON.parse(JSON.stringify({ name: move, args }));
}
