/**
 * Resigning a local game. As on the host, the others play on if the game has a leave move, and otherwise
 * it ends with a step that has no move.
 */
import type { PlayerID } from 'boardgame.io';
import { resultAmong } from '../../games/outcome';
import { seatsOf, sidesOf, type TableGame } from '../../games/traits';
import { awaitedSeats } from '../../protocol/awaited';
import { eliminatedSeats } from '../../protocol/eliminated';
import { asJson } from '../../protocol/json';
import type { MatchRecord, Step } from '../../protocol/record';
import { Engine } from './engine';
import { fromRecordSteps } from './history';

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

/** The sides that can still win once the seat has resigned. */
function sidesLeft(game: TableGame, step: Step, by: PlayerID): PlayerID[][] {
  const eliminated = eliminatedSeats(game, step);
  return sidesOf(game, step)
    .filter((seats) => !seats.includes(by))
    .map((seats) => seats.filter((seat) => !eliminated.includes(seat)))
    .filter((seats) => seats.length > 0);
}

/** Whether the game goes on without the seat. That takes two sides, and a person to play. */
function playsOnWithout(game: TableGame, record: MatchRecord, by: PlayerID): boolean {
  const left = sidesLeft(game, record.steps.at(-1)!, by);
  const hasPerson = left.flat().some((seat) => record.players[Number(seat)].bot === undefined);
  const { leaveMove, onResign } = game.table ?? {};
  return leaveMove !== undefined && onResign === undefined && left.length > 1 && hasPerson;
}

/** The step after the record's last, in which the seat's side has lost. */
export function resignationStep(game: TableGame, record: MatchRecord, by: PlayerID): Step {
  const step = fromRecordSteps(record.steps).at(-1)!;
  const leave = {
    type: 'move' as const,
    name: game.table?.leaveMove ?? '',
    args: [],
    playerID: by,
  };
  const played = playsOnWithout(game, record, by) && new Engine(game, record).play(step, leave);
  if (played) return { move: played.move, G: played.G, ctx: played.ctx, plugins: played.plugins };

  const { G, ctx, plugins } = step;
  const left = sidesLeft(game, step, by);
  const result = resultAmong(game.table?.onResign === 'end' ? [left.flat()] : left, seatsOf(ctx));
  const standing = game.table?.standing?.(G);
  const gameover = { ...standing, ...result, reason: 'resignation', by };
  return asJson({ G, ctx: { ...ctx, gameover }, plugins });
}
