// What a seat does at the table and not in the game, such as resigning, offering a draw or leaving.

import type { PlayerID } from 'boardgame.io';
import { REMOVED } from '../../../../protocol/refusals';
import { seatNow, type TableAction } from '../../../../protocol/table';
import { withGameLogging } from '../../log';
import { randomText } from '../../secrets';
import { applyAction } from '../core/actions';
import { forfeitSeat, leaveSeat, removePlayer } from '../core/leaving';
import { occupantOf, type MatchHeader } from '../core/model';
import type { Room } from './room';

/** Before a start with fewer seats. Those who move connect again, and are then given their new seat. */
function clearLostSeats(room: Room, header: MatchHeader): void {
  for (const connection of room.connections.all()) {
    const { viewer } = connection;
    if (typeof viewer === 'string' && !occupantOf(header, viewer))
      room.presence.disconnect(connection);
  }
  room.chat.moveSeats(header);
}

export function act(room: Room, seat: PlayerID, action: TableAction): void {
  room.applyTimeouts({ seat, at: Date.now() });
  const actor = { seat, table: room.table(), read: room.readStep, now: Date.now() };
  const deal = { seed: randomText(), limits: room.settings.limits };
  const change = withGameLogging(room.matchID, () =>
    applyAction(room.requireMatch(), actor, action, deal),
  );
  if (action.type === 'removeGuest') return leave(room, action.seat, seat);
  if (action.type === 'start') clearLostSeats(room, change.header!);
  room.commit(change, { type: 'action', seat: seatNow(change.header ?? {}, seat), action });
}

/** Takes a seat out of the game's own turn order. */
export function removeFromGame(room: Room, seat: PlayerID): void {
  const remove = () => removePlayer(room.requireMatch(), seat, Date.now(), room.settings.limits);
  room.commit(withGameLogging(room.matchID, remove), { type: 'remove', seat });
}

/** Frees a person's seat, and closes its connections. `by` is the maker, if they were removed. */
export function leave(room: Room, seat: PlayerID, by = seat): void {
  room.commit(forfeitSeat(room.requireMatch(), seat, Date.now()), { type: 'referee' });
  const match = room.requireMatch();
  const hadLines = room.chat.nameLeaver(match.header, seat);
  const deal = { seed: randomText(), now: Date.now(), by };
  const { limits } = room.settings;
  const change = withGameLogging(room.matchID, () => leaveSeat(match, seat, deal, limits));
  // The leaver must not be sent a new deal, even while their sockets are still open.
  const leaver = room.connections.of(seat);
  room.commit(change, { type: 'leave', seat }, leaver);
  const left = { code: 'bad-credentials', message: 'The player has left the match' } as const;
  for (const connection of leaver)
    room.presence.disconnect(connection, by === seat ? left : REMOVED);
  // Only a sync can change lines that have been sent.
  if (hadLines) room.presence.prepare(room.syncFrames())();
}
