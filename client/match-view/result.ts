/** A match's result in words that are true for whoever reads them. */
import type { PlayerID } from 'boardgame.io';
import { winnersOf, type Outcome } from '../../games/traits';
import type { TableReason } from '../../protocol/table';
import { listOf, nameOf, type Lineup } from './names';
import { text } from './text';

/**
 * The seat that the one person at this screen played. A spectator, a replay, a shared device and
 * somebody who sat down after the end have none.
 */
function readerOf({ mySeats, players }: Lineup): PlayerID | undefined {
  return mySeats.length === 1 && !players[Number(mySeats[0])].left ? mySeats[0] : undefined;
}

/** Empty unless the outcome names its losers. */
export function whoLost(session: Lineup, { losers = [] }: Outcome): string {
  if (losers.length === 0) return '';
  if (losers.some((seat) => seat === readerOf(session))) return text().youLose;
  return text().loses(listOf(losers.map((seat) => nameOf(session, seat))), losers.length);
}

/** A game may name a seat that is out. It has won only if a bot was playing it. */
function trueWinners({ players }: Lineup, outcome: Outcome): PlayerID[] {
  return winnersOf(outcome).filter((seat) => {
    const { out, bot } = players[Number(seat)];
    return !out || bot !== undefined;
  });
}

/** The winners who sit at this screen, and played to the end. */
function winnersHere({ mySeats, players }: Lineup, outcome: Outcome): PlayerID[] {
  return winnersOf(outcome).filter((seat) => {
    const { out, left } = players[Number(seat)];
    return mySeats.includes(seat) && !out && !left;
  });
}

/** A win is celebrated before its winners and before spectators. */
export function isCelebrated(session: Lineup, outcome: Outcome): boolean {
  const winnersFor = session.mySeats.length > 0 ? winnersHere : trueWinners;
  return winnersFor(session, outcome).length > 0;
}

export function resultHeadline(session: Lineup, outcome: Outcome): string {
  if (outcome.reason === 'aborted') return text().noResult;
  const winners = trueWinners(session, outcome);
  if (winners.length === 0) {
    const isDraw = 'draw' in outcome && (!outcome.losers || outcome.reason === 'agreement');
    if (isDraw) return text().draw;
    // Where the table has ended the match, its reason says who went out, which is enough for the others.
    const isByRules = !Object.hasOwn(text().reasons, outcome.reason);
    const { mySeats } = session;
    const hasLostHere =
      mySeats.length > 0 && mySeats.every((seat) => outcome.losers?.includes(seat));
    return ((isByRules || hasLostHere) && whoLost(session, outcome)) || text().noWinner;
  }
  // Of several people at one device, "you" is true only if they have won together.
  const here = winnersHere(session, outcome).length;
  if (here > 0 && here === session.mySeats.length) return text().youWin(here);
  const bots = session.players.flatMap(({ bot }, seat) => (bot === undefined ? [] : [`${seat}`]));
  // "The bot" would not say which of several.
  const isClear = winners.length > 1 || bots.length === 1;
  if (isClear && winners.every((seat) => bots.includes(seat)))
    return text().botsWin(winners.length);
  const names = winners.map((seat) => nameOf(session, seat));
  return text().wins(listOf(names), winners.length);
}

/**
 * Why the table ended the match, or nothing if the game's own rules did. Unless the outcome
 * names a seat, who lost is known only when one side is left over, and one person on that side.
 */
export function tableReason(session: Lineup, outcome: Outcome): string | undefined {
  const { players, sides } = session;
  if (!Object.hasOwn(text().reasons, outcome.reason)) return undefined;
  const words = text().reasons[outcome.reason as TableReason];
  if (typeof words === 'string') return words;

  const reader = readerOf(session);
  const blame = (seat: PlayerID) =>
    seat === reader ? words.you : words.person(nameOf(session, seat));
  if (outcome.by !== undefined) return blame(outcome.by);

  const winners = winnersOf(outcome);
  const losers = sides.filter(([seat]) => !winners.includes(seat));
  if (!('yourSide' in words) || winners.length === 0 || losers.length !== 1) return words.unknown;

  const people = losers[0].filter((seat) => players[Number(seat)].bot === undefined);
  if (people.length === 1 && !players[Number(people[0])].free) return blame(people[0]);
  return people.some((seat) => seat === reader) ? words.yourSide : words.losingSide;
}
