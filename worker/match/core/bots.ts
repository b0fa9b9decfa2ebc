import type { PlayerID } from 'boardgame.io';
import type { Play } from '../../../protocol/frames';
import { randomText } from '../../secrets';
import { asJson, occupantOf, seatsToMove, statusOf, type Match } from './model';
import { viewOf } from './views';

export interface BotTurn {
  seat: PlayerID;
  level: number;
  /** When boards have shown the move before. */
  readyAt: number;
}

export function botTurnOf(match: Match): BotTurn | undefined {
  const { header, step } = match;
  if (statusOf(match) !== 'playing') return undefined;
  const readyAt = Math.max(step.readyAt, header.startedAt ?? 0);
  for (const seat of seatsToMove(match)) {
    const level = occupantOf(header, seat)?.bot;
    if (level !== undefined) return { seat, level, readyAt };
  }
  return undefined;
}

/** A new bot each move, shown only what its seat may see: nothing is lost in a restart. */
export async function think({ game, step }: Match, turn: BotTurn): Promise<Play> {
  const stateID = step.state._stateID;
  const bot = game.createBot(turn.level, randomText());
  if (!bot) throw new Error('A bot is seated, but createHost was given no bots');
  const { action } = await bot.play(asJson(viewOf(game, step, turn.seat).state), turn.seat);
  const { type: name, args = [] } = action.payload;
  const type = action.type === 'GAME_EVENT' ? 'event' : 'move';
  return { type, name, args: asJson(Array.isArray(args) ? args : [args]), stateID };
}
