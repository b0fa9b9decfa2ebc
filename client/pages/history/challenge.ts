/** "Challenge again": the same game, on the same terms, against whoever played a finished match. */
import { mayAct } from '../../../protocol/permissions';
import type { Table } from '../../../protocol/table';
import type { GameCard } from '../../games/contract';
import { inviteFriend, openTable } from '../../match-list/new-match';
import { openSavedGame } from '../../records/open-saved';
import { copyID } from '../../storage/saved-games';
import { findSeat, saveRematchSeat, wasRemoved } from '../../storage/seats';
import { fetchTable } from '../../transport/lobby';
import { isOutage } from '../../transport/request';
import { matchPath } from '../../ui/paths';

/** The last of a match and its rematches. Nothing if the host no longer has it, or its seat is gone. */
async function latestTable(matchID: string): Promise<Table | undefined> {
  const seat = findSeat(matchID);
  if (!seat) return undefined;
  const table = await fetchTable(matchID).catch((error: unknown) => {
    if (isOutage(error)) throw error;
    return undefined;
  });
  const next = table?.rematch?.matchID;
  if (!table || next === undefined) return table;
  if (!wasRemoved(next, seat)) saveRematchSeat(table, seat);
  return latestTable(next);
}

/** Opens a table with a match's options, which are read from this browser's copy of it. */
async function inviteAgain(card: GameCard, matchID: string, table?: Table): Promise<string> {
  const copy = await openSavedGame(await card.load(), copyID(matchID));
  if (!copy || 'error' in copy) return inviteFriend(card);
  const { players, setupData } = copy.value.record;
  return openTable(card, { numPlayers: players.length, setupData, clock: table?.clock?.control });
}

/**
 * Gives the path of a rematch that is under way, or one that offers a rematch, of which the others
 * are notified. Where there can be none, it opens a new table, whose link has to be sent.
 */
export async function challengeAgain(card: GameCard, matchID: string): Promise<string> {
  const table = await latestTable(matchID);
  if (table && table.status !== 'over') return matchPath(table.matchID);
  if (table && mayAct(table, findSeat(table.matchID)?.playerID, { type: 'rematch' }, Date.now()))
    return `${matchPath(table.matchID)}?rematch`;
  return matchPath(await inviteAgain(card, matchID, table));
}
