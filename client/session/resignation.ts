/** Resigning a local game. It ends as the host ends a match: with a step that has no move. */
import type { PlayerID } from 'boardgame.io';
import { resultAmong } from '../../games/outcome';
import { seatsOf, sidesOf, type TableGame } from '../../games/traits';
import { awaitedSeats } from '../../protocol/awaited';
import { eliminatedSeats } from '../../protocol/eliminated';
import { asJson } from '../../protocol/json';
import type { Step } from '../../protocol/record';

export function offersResignation(game: TableGame, numPlayers: number, G?: unknown): boolean {
  const isListed = game.table?.actions?.includes('resign') ?? true;
  return isListed && sidesOf(game, { G, ctx: { numPlayers } }).length > 1;
}

/** Which of the people at this device would resign: the one to move, or else the first. */
export function resigningSeat(
  game: TableGame,
  step: Step,
  people: PlayerID[],
): PlayerID | undefined {
  const { G, ctx } = step;
  if (!offersResignation(game, ctx.numPlayers, G) || ctx.gameover !== undefined) return undefined;
  const playing = people.filter((seat) => !eliminatedSeats(game, step).includes(seat));
  return awaitedSeats(game, step).find((seat) => playing.includes(seat)) ?? playing[0];
}

/** The step in which the seat's side has lost. */
export function resignationStep(game: TableGame, { G, ctx, plugins }: Step, by: PlayerID): Step {
  const eliminated = eliminatedSeats(game, { G, ctx });
  const left = sidesOf(game, { G, ctx })
    .filter((seats) => !seats.includes(by))
    .map((seats) => seats.filter((seat) => !eliminated.includes(seat)))
    .filter((seats) => seats.length > 0);
  const result = resultAmong(game.table?.onResign === 'end' ? [left.flat()] : left, seatsOf(ctx));
  const standing = game.table?.standing?.(G);
  const gameover = { ...standing, ...result, reason: 'resignation', by };
  return asJson({ G, ctx: { ...ctx, gameover }, plugins });
}
