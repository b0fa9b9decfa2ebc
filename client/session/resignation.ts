/** Resigning a local game. It ends as the host ends a match: with a step that has no move. */
import type { PlayerID } from 'boardgame.io';
import { seatsToMove, sidesOf, type TableGame } from '../../games/traits';
import { asJson } from '../../protocol/json';
import type { Step } from '../../protocol/record';

export function offersResignation(game: TableGame, numPlayers: number): boolean {
  const isListed = game.table?.actions?.includes('resign') ?? true;
  return isListed && sidesOf(game, numPlayers).length > 1;
}

/** Which of the people at this device would resign: the one to move, or else the first. */
export function resigningSeat(
  game: TableGame,
  { ctx }: Step,
  people: PlayerID[],
): PlayerID | undefined {
  if (!offersResignation(game, ctx.numPlayers) || ctx.gameover !== undefined) return undefined;
  return seatsToMove(ctx).find((seat) => people.includes(seat)) ?? people[0];
}

/** The step in which every other side has won. */
export function resignationStep(game: TableGame, { G, ctx, plugins }: Step, by: PlayerID): Step {
  const winners = sidesOf(game, ctx.numPlayers)
    .filter((seats) => !seats.includes(by))
    .flat();
  const standing = game.table?.standing?.(G);
  const gameover = { ...standing, winner: winners[0], winners, reason: 'resignation', by };
  return asJson({ G, ctx: { ...ctx, gameover }, plugins });
}
