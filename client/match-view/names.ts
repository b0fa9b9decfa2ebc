import type { PlayerID } from 'boardgame.io';
import { cleanName, isolatedName } from '../../protocol/names';
import { findCard } from '../games';
import { levelName } from '../games/levels';
import type { HistoryStep } from '../session/history';
import type { Session } from '../session/session';
import { language } from '../ui/language';
import { text } from './text';

/** What names are made from. The review has this much of a match, and no session. */
export type Lineup = Pick<Session, 'game' | 'players' | 'sides' | 'mySeats'>;

/** What tells one bot from another comes first, where a narrow screen does not cut it off. */
function botNameOf({ game, players, sides, mySeats }: Lineup, seat: PlayerID, bot: number): string {
  const level = levelName(findCard(game.name), bot);
  const side = sides.find((seats) => seats.includes(seat));
  if (
    mySeats.length === 1 &&
    side?.length === 2 &&
    side.includes(mySeats[0]) &&
    seat !== mySeats[0]
  )
    return text().partnerBot(level);
  const number = botNumberOf(players, seat);
  return number ? text().botAt(number, level) : text().botName(level);
}

/** Bots are numbered by their seats, if there are several. */
function botNumberOf(players: Lineup['players'], seat: PlayerID): number | undefined {
  return players.filter(({ bot }) => bot !== undefined).length > 1 ? Number(seat) + 1 : undefined;
}

/** A seat's name, to be shown by `WithNames`, alone or in a sentence. A bot's says that it is one. */
export function nameOf(session: Lineup, seat: PlayerID): string {
  const { players, mySeats } = session;
  const { name, bot, free } = players[Number(seat)];
  if (bot !== undefined) return botNameOf(session, seat, bot);
  if (free) return text().freeSeat;
  if (name && cleanName(name)) return isolatedName(name);
  return mySeats.length === 1 && mySeats[0] === seat ? text().you : text().player(Number(seat) + 1);
}

/** The same without a bot's level, for the move list, where a name comes again and again. */
export function shortNameOf(session: Lineup, seat: PlayerID): string {
  const isBot = session.players[Number(seat)].bot !== undefined;
  return isBot ? text().shortBot(botNumberOf(session.players, seat)) : nameOf(session, seat);
}

/** Names for telling of a step: its mover's seat may have gone to somebody else since. */
export function namesAt(
  session: Session,
  step: HistoryStep,
  name = nameOf,
): (seat: PlayerID) => string {
  const { game, sides, mySeats } = session;
  const mover = (step.move ?? step.event)?.playerID;
  const players = session.players.map((player, seat) =>
    `${seat}` === mover ? session.playerAt(mover, step) : player,
  );
  return (seat) => name({ game, players, sides, mySeats }, seat);
}

/** Names as a sentence lists them: "A, B and C". */
export function listOf(names: string[]): string {
  return new Intl.ListFormat(language.value === 'en' ? 'en-GB' : language.value).format(names);
}

/** Points as a score sheet writes them: ½, 1, 2½. */
export function halves(points: number): string {
  return `${points}`.replace(/^0?(\d*)\.5$/, '$1½');
}
