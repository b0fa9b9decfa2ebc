import type { MatchRecord } from '../../../protocol/record';
import type { SeatKey, Table } from '../../../protocol/table';
import { findCard } from '../../games';
import type { LoadedGame } from '../../games/context';
import { parseOrDrop } from '../../storage/entries';
import { findSeat, seatKeySchema } from '../../storage/seats';
import { fetchRecord, fetchTable } from '../../transport/lobby';
import { takeSeatFromAddress } from './seat-link';

/** What the page fetches before it connects. */
export interface LoadedMatch {
  game: LoadedGame;
  table: Table;
  record: MatchRecord;
  seat?: SeatKey;
}

export async function loadMatch(matchID: string): Promise<LoadedMatch> {
  const inTabHistory = parseOrDrop(seatKeySchema, history.state?.seat);
  const seat = takeSeatFromAddress() ?? findSeat(matchID) ?? inTabHistory;
  const [table, record] = await Promise.all([fetchTable(matchID), fetchRecord(matchID)]);
  const card = findCard(table.gameName);
  if (!card) throw new Error(`This site has no board for ${table.gameName}`);
  return { game: { card, view: await card.load() }, table, record, seat };
}
