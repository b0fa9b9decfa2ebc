// Makes the host's own moves: those of seated bots, and of seats that are out.

import { logGameError, withGameLogging } from '../../log';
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
import type { MatchState } from '../core/model';
import type { Room } from './room';

/** The table says why for as long as it lasts. The refusal is for clients that read no table. */
function noteFault(room: Room, turn: BotTurn): void {
  const match = room.requireMatch();
  room.commit(failTurn(match, turn, Date.now()), { type: 'bot-fault' });
  if (shownBotFault(match) || !shownBotFault(room.requireMatch())) return;
  room.presence.tell({
    code: 'unavailable',
    message: 'The bot could not move. It will try again.',
  });
}

/** A bot that only guesses may choose this often before its turn has failed. */
const MAX_GUESSES = 200;

/** Has the bot choose a play, and makes it, unless the match has moved on meanwhile. */
async function takeTurn(room: Room, match: MatchState, turn: BotTurn): Promise<void> {
  const choice = withGameLogging(room.matchID, () => chooseBotPlay(match, turn, randomText()));
  const play = await withTimeout(choice, 'The bot', room.settings.limits.botThinkMs);
  await room.refreshTime();
  room.applyTimeouts();
  if (room.requireMatch().step !== match.step) return;
  if (turn.out) room.playFor(turn.seat, play);
  else room.play(turn.seat, play);
}

/** Makes one move at most. Storing it schedules the next. */
export async function playBotIfDue(room: Room): Promise<void> {
  const match = room.requireMatch();
  const turn = botTurnOf(match);
  if (!turn || Date.now() < botDueAt(match, room.connections.presence(), room.settings.limits))
    return;
  const isBot = turn.level !== undefined;
  for (let guessesLeft = isBot && match.game.botsGuess ? MAX_GUESSES : 1; ;) {
    try {
      return await takeTurn(room, match, turn);
    } catch (error) {
      const isInvalid = error instanceof Refused && error.info.code === 'invalid-move';
      if (isInvalid && --guessesLeft > 0) continue;
      logGameError(isBot ? 'bot' : 'fallback', room.matchID, error, { seat: turn.seat });
      // Another seat's move, a takeback or an ending may have come while the bot was thinking.
      if (room.requireMatch().step === match.step) noteFault(room, turn);
      return;
    }
  }
}
