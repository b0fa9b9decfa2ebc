import type { PlayerID } from 'boardgame.io';
import { sidesOf } from '../../games/traits';
import { cleanName, isolatedName } from '../../protocol/names';
import type { Session } from '../session/session';
import { language } from '../ui/language';
import { text } from './text';

/** A seat's name, to be shown by `WithNames`, alone or in a sentence. A bot's says that it is one. */
export function nameOf({ game, players, mySeats }: Session, seat: PlayerID): string {
  const { name, bot, free } = players[Number(seat)];
  if (bot !== undefined) {
    // With two sides, its place at the table says which bot is meant.
    const hasTwin = players.filter((player) => player.bot === bot).length > 1;
    const isNumbered = hasTwin && sidesOf(game, players.length).length > 2;
    return isNumbered ? `${text().botName(bot)} #${Number(seat) + 1}` : text().botName(bot);
  }
  if (free) return text().freeSeat;
  if (name && cleanName(name)) return isolatedName(name);
  return mySeats.length === 1 && mySeats[0] === seat ? text().you : text().player(Number(seat) + 1);
}

/** Names as a sentence lists them: "A, B and C". */
export function listOf(names: string[]): string {
  return new Intl.ListFormat(language.value === 'en' ? 'en-GB' : language.value).format(names);
}
