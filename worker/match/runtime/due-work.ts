import { logError } from '../../log';
import { botTurnOf, think } from '../core/bots';
import type { Lister } from './directory-sync';
import type { Room } from './room';
import { botDueAt, RETRY_MS } from './alarm';
import { isOpenTable } from '../core/table';

/** Deletes a match that is past its time, once the directory has let go of it. */
export async function expire(room: Room, lister: Lister): Promise<void> {
  for (const guest of room.guests.all()) {
    room.guests.dismiss(guest, { code: 'match-expired', message: 'The match has been deleted' });
  }
  lister.report();
  if (await lister.settled()) await room.wipe();
}

async function playBot(room: Room): Promise<void> {
  const match = room.current();
  const turn = botTurnOf(match);
  if (!turn || Date.now() < botDueAt(match, room.guests.presence(), room.settings.limits)) return;
  const play = await think(match, turn);
  // A takeback or a resignation may have come in meanwhile.
  if (room.current().step === match.step) room.play(turn.seat, play);
}

/** Does what is due by the time of day, so an early or repeated alarm changes nothing. */
export async function wake(room: Room, lister: Lister): Promise<void> {
  room.alarm.rang();
  try {
    if (!room.stored) return;
    if (!room.live) return await expire(room, lister);
    room.dropSilentGuests();
    const match = room.current();
    const relist = Date.now() >= (match.header.relistAt ?? Infinity);
    if (relist || isOpenTable(match, room.guests.presence())) lister.report({ evenIfSame: true });
    await playBot(room);
    if (relist) await lister.settled();
    room.schedule();
  } catch (error) {
    // The runtime would give up after six tries.
    logError('alarm', room.matchID, error);
    room.alarm.ringBy(Date.now() + RETRY_MS);
  }
}
