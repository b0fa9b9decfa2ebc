// What a match does by itself when its alarm fires: expire, lose on time, report to the directory,
// move for a bot.

import { logError } from '../../log';
import { randomText } from '../../secrets';
import { botDueAt, botTurnOf, chooseBotPlay } from '../core/bots';
import { isOpenTable } from '../core/table';
import type { DirectorySync } from './directory-sync';
import type { Room } from './room';

/** Deletes an expired match, but only once the directory has removed its listing. */
export async function deleteExpired(room: Room, directory: DirectorySync): Promise<void> {
  room.disconnectAll({ code: 'match-expired', message: 'The match has been deleted' });
  directory.report();
  if (await directory.flush()) await room.delete();
}

async function playBotIfDue(room: Room): Promise<void> {
  const match = room.requireMatch();
  const turn = botTurnOf(match);
  if (!turn || Date.now() < botDueAt(match, room.presence(), room.settings.limits)) return;
  const play = await chooseBotPlay(match, turn, randomText());
  await room.refreshTime();
  room.settleFlag();
  // A takeback or an ending may have come while the bot was thinking.
  if (room.requireMatch().step === match.step) room.play(turn.seat, play);
}

/** Goes by the time, not by why the alarm was set, so an early or repeated one changes nothing. */
export async function handleAlarm(room: Room, directory: DirectorySync): Promise<void> {
  room.markAlarmFired();
  try {
    if (!room.stored) return;
    if (!room.live) return await deleteExpired(room, directory);
    room.settleFlag();
    room.disconnectSilent();
    const match = room.requireMatch();
    const owesReport = Date.now() >= (match.header.relistAt ?? Infinity);
    if (owesReport || isOpenTable(match, room.presence())) directory.report({ evenIfSame: true });
    await playBotIfDue(room);
    if (owesReport) await directory.flush();
    room.scheduleAlarm();
  } catch (error) {
    // Not thrown on, because the runtime drops an alarm after six failed tries.
    logError('alarm', room.matchID, error);
    room.scheduleRetry();
  }
}
