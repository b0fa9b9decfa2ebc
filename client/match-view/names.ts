import type { PlayerID } from 'boardgame.io';
import type { Session } from '../session/session';
import { text } from './text';

/** A seat's name as it is shown. A bot's says that it is one. */
export function nameOf({ players, mySeats }: Session, seat: PlayerID): string {
  const { name, bot, free } = players[Number(seat)];
  if (bot !== undefined) return text().botName(bot);
  if (free) return text().freeSeat;
  return name ?? (mySeats.length === 1 ? text().you : text().player(Number(seat) + 1));
}
