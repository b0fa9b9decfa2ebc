// Seated bots: whose turn it is, when the bot should move, and which move it chooses.

import type { PlayerID } from 'boardgame.io';
import { seatsToMove } from '../../../games/traits';
import { asJson } from '../../../protocol/json';
import type { Play } from '../../../protocol/frames';
import type { Limits } from '../../../protocol/limits';
import type { BotFault } from '../../../protocol/table';
import { retryAt } from '../../backoff';
import { occupantOf, statusOf, type MatchHeader, type MatchState, type Presence } from './model';
import { viewOf } from './views';

export interface BotTurn {
  seat: PlayerID;
  level: number;
  /** When boards will have finished animating the previous move. */
  readyAt: number;
}

export function botTurnOf(match: MatchState): BotTurn | undefined {
  const { header, step } = match;
  if (statusOf(match) !== 'playing') return undefined;
  const readyAt = Math.max(step.readyAt, header.startedAt ?? 0);
  for (const seat of seatsToMove(step.state.ctx)) {
    const level = occupantOf(header, seat)?.bot;
    if (level !== undefined) return { seat, level, readyAt };
  }
  return undefined;
}

export function botFaultOf({ header, step }: MatchState): MatchHeader['botFault'] {
  return header.botFault?.stateID === step.state._stateID ? header.botFault : undefined;
}

export function withBotFault(match: MatchState, code: BotFault, now: number): MatchHeader {
  const since = botFaultOf(match)?.since ?? now;
  const stateID = match.step.state._stateID;
  return { ...match.header, botFault: { stateID, code, since, retryAt: retryAt(since, now) } };
}

/** When a bot should move next. Never (`Infinity`) while nobody is connected to see it. */
export function botDueAt(match: MatchState, presence: Presence, limits: Limits): number {
  const turn = presence.seats.size + presence.spectators > 0 ? botTurnOf(match) : undefined;
  if (!turn) return Infinity;
  return Math.max(turn.readyAt + limits.botPauseMs, botFaultOf(match)?.retryAt ?? 0);
}

/** The bot sees only what its seat may see. Each move has a new one, so a restart loses nothing. */
export async function chooseBotPlay(
  { game, step }: MatchState,
  turn: BotTurn,
  seed: string,
): Promise<Play> {
  const stateID = step.state._stateID;
  const bot = game.createBot(turn.level, seed);
  if (!bot) throw new Error('A bot is seated, but createHost was given no bots');
  const { action } = await bot.play(asJson(viewOf(game, step, turn.seat).state), turn.seat);
  const { type: name, args = [] } = action.payload;
  const type = action.type === 'GAME_EVENT' ? 'event' : 'move';
  return { type, name, args: asJson(Array.isArray(args) ? args : [args]), stateID };
}
