// Makes the host's own moves: those of seated bots, and of seats that are out.

import { logError } from '../../log';
import { Refused } from '../../refused';
import { withTimeout } from '../../rpc';
import { randomText } from '../../secrets';
import {
  botDueAt,
  botTurnOf,
  chooseBotPlay,
  failTurn,
  shownBotFault,
  type BotTurn,
} from '../core/bots';
import type { Room } from './room';

/** The table says why for as long as it lasts. The refusal is for clients that read no table. */
function noteFault(room: Room, turn: BotTurn, error: unknown): void {
  const match = room.requireMatch();
  const limit =
    error instanceof Refused && error.info.code === 'too-many-moves' ? error.info : undefined;
  const change = failTurn(match, turn, limit ? 'too-many-moves' : 'failed', Date.now());
  room.commit(change, { type: 'bot-fault' });
  if (shownBotFault(match) || !shownBotFault(room.requireMatch())) return;
  room.attendance.tell(
    limit ?? { code: 'unavailable', message: 'The bot could not move. It will try again.' },
  );
}

/** Makes one move at most. Storing it sets the alarm for the next. */
export async function playBotIfDue(room: Room): Promise<void> {
  const match = room.requireMatch();
  const { botThinkMs } = room.settings.limits;
  const turn = botTurnOf(match);
  if (!turn || Date.now() < botDueAt(match, room.presence(), room.settings.limits)) return;
  // Another seat's move, a takeback or an ending may come while the bot is thinking.
  const isStillToMove = () => room.requireMatch().step === match.step;
  try {
    const play = await withTimeout(chooseBotPlay(match, turn, randomText()), 'The bot', botThinkMs);
    await room.refreshTime();
    room.settleFlag();
    if (!isStillToMove()) return;
    if (turn.out) room.playFor(turn.seat, play);
    else room.play(turn.seat, play);
  } catch (error) {
    logError(turn.level === undefined ? 'fallback' : 'bot', room.matchID, error);
    if (isStillToMove()) noteFault(room, turn, error);
  }
}
