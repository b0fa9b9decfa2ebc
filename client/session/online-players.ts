// Who is shown in each seat of an online match. People come and go, and bots take over from them, so
// that depends on the step that is on the screen.

import { outOf, playerAt, type Seat, type Table } from '../../protocol/table';
import type { SessionPlayer } from './session';

interface Shown {
  /** That of the step on the screen, or `Infinity` for the present. */
  stateID: number;
  /** The result is on the screen. */
  isOver: boolean;
  /** Without a connection, the table may be wrong about who else has one. */
  isOnline: boolean;
}

function playerShown(table: Table, { id, connected }: Seat, shown: Shown): SessionPlayer {
  const { stateID, isOver, isOnline } = shown;
  const out = outOf(table, id);
  if (out && stateID > out.after) {
    const person = playerAt(table, id, out.after).name;
    const { bot, reason } = out;
    return bot === undefined
      ? { name: person, out: reason }
      : { bot, replaces: person, out: reason };
  }
  const { name, bot } = playerAt(table, id, stateID);
  const former = table.former?.filter(({ seat }) => seat === id) ?? [];
  const replaces = former.findLast(({ until }) => until < stateID)?.name;
  if (bot !== undefined) return { bot, replaces };
  // The result of a seat that nobody took over belongs to the one who left it.
  if (name === undefined && isOver && replaces !== undefined) return { name: replaces, left: true };
  if (name === undefined) return { free: true, replaces };
  if (former.some(({ until }) => stateID <= until)) return { name, replaces, left: true };
  // After the match it still matters who has stayed, but nobody is marked as away.
  return { name, replaces, connected: isOnline && (connected || !isOver) ? connected : undefined };
}

export function playersShown(table: Table, shown: Shown): SessionPlayer[] {
  return table.seats.map((seat) => playerShown(table, seat, shown));
}
