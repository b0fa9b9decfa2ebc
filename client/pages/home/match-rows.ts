/** The rows of the home page's lists. */
import type { MatchSummary } from '../../../protocol/device';
import { isolatedName } from '../../../protocol/names';
import type { OpenTable } from '../../../protocol/table';
import { findCard } from '../../games';
import { describeMatch } from '../../games/describe';
import { pendingJoins } from '../../storage/joins';
import { savedGames, type SavedSummary } from '../../storage/saved-games';
import { findSeat } from '../../storage/seats';
import { savedSummaries } from '../../storage/summaries';
import { language } from '../../ui/language';
import { matchPath, savedGamePath } from '../../ui/paths';
import { text } from './list-text';

export interface ListedMatch {
  path: string;
  gameName: string;
  /** Who plays, after the game's title. */
  who: string;
  detail?: string;
  /** The tag at the end of the row, such as "Your turn". */
  state: string;
  /** Whether the match waits for this person: for a move, or for the answer to a rematch offer. */
  waits?: boolean;
}

/** How long a request for a seat is listed. Its match may have expired meanwhile. */
const JOIN_LISTED_MS = 7 * 24 * 3600_000;

type Row = ListedMatch & { over: boolean; at: number };

/** Such as "3 Mar", with the year if it is another. */
function formatDate(time: number): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(language.value, { day: 'numeric', month: 'short', year });
}

function stateOf({ status, yourTurn, result }: MatchSummary): string {
  if (status === 'over') return text()[result ?? 'finished'];
  if (status === 'waiting') return text().waiting;
  return yourTurn === undefined ? text().theirTurn : text().yourTurn;
}

function onlineRow(summary: MatchSummary): Row {
  const { matchID, gameName, status, opponents, updatedAt, yourTurn, rematchOfferedBy } = summary;
  const names = opponents.map(({ name = '', bot }) =>
    bot === undefined ? isolatedName(name) : text().bot(bot),
  );
  const offer = rematchOfferedBy ? [text().rematchOfferedBy[rematchOfferedBy]] : [];
  return {
    path: matchPath(matchID),
    gameName,
    who: names.length > 0 ? text().against(names.join(', ')) : '',
    detail: [formatDate(updatedAt), ...offer].join(' · '),
    state: stateOf(summary),
    waits: yourTurn !== undefined || rematchOfferedBy === 'them',
    over: status === 'over',
    at: updatedAt,
  };
}

/** The matches in which a request for a seat has had no reply. Opening one sends it again. */
function pendingJoinRows(): Row[] {
  return pendingJoins().flatMap(({ matchID, asked }) => {
    if (!asked || findSeat(matchID) || Date.now() - asked.at > JOIN_LISTED_MS) return [];
    const detail = `${formatDate(asked.at)} · ${text().seatUnconfirmed}`;
    const path = matchPath(matchID);
    return { ...asked, path, who: '', detail, state: text().resume, waits: true, over: false };
  });
}

function localRow(game: SavedSummary): Row {
  const over = game.over || game.kind === 'review';
  return {
    path: savedGamePath(game),
    gameName: game.game,
    who: text().kinds[game.kind],
    detail: `${formatDate(game.savedAt)} · ${text().moves(game.moves)}`,
    state: over ? text().finished : text().resume,
    over,
    at: game.savedAt,
  };
}

/** This person's matches, online and local: those that wait for them first, finished ones last. */
export function yourMatchRows(): ListedMatch[] {
  const local = savedGames().filter(({ moves }) => moves > 0);
  const rank = ({ waits, over }: Row): number => (waits ? 0 : 2) + Number(over);
  return [
    ...pendingJoinRows(),
    ...savedSummaries().map(onlineRow),
    ...local.map(localRow),
  ].toSorted((a, b) => rank(a) - rank(b) || b.at - a.at);
}

export function openTableRows(tables: OpenTable[]): ListedMatch[] {
  return tables
    .filter(({ matchID }) => !findSeat(matchID))
    .map((table) => {
      const card = findCard(table.gameName);
      return {
        path: matchPath(table.matchID),
        gameName: table.gameName,
        who: text().against(isolatedName(table.makerName)),
        detail: card && describeMatch(card, table).join(' · '),
        state: text().join,
      };
    });
}
