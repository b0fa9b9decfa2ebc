import { EMBEDDED_MATCH_ID, type EmbeddedMatch } from '../../../protocol/embedded-match';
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

/** What the Worker put in the page. It is taken out, because it is fresh only on arrival. */
function takeEmbedded(matchID: string): EmbeddedMatch | undefined {
  const element = document.getElementById(EMBEDDED_MATCH_ID);
  if (!element) return undefined;
  element.remove();
  const embedded = JSON.parse(element.textContent) as EmbeddedMatch;
  return embedded.table.matchID === matchID ? embedded : undefined;
}

async function loadGame({ gameName }: Table): Promise<LoadedGame> {
  const card = findCard(gameName);
  if (!card) throw new Error(`This site has no board for ${gameName}`);
  return { card, view: await card.load() };
}

export async function loadMatch(matchID: string): Promise<LoadedMatch> {
  const inTabHistory = parseOrDrop(seatKeySchema, history.state?.seat);
  const seat = takeSeatFromAddress() ?? findSeat(matchID) ?? inTabHistory;
  const embedded = takeEmbedded(matchID);
  const loadingTable = embedded ? Promise.resolve(embedded.table) : fetchTable(matchID);
  const [table, game, record] = await Promise.all([
    loadingTable,
    loadingTable.then(loadGame),
    embedded?.record ?? fetchRecord(matchID),
  ]);
  return { game, table, record, seat };
}
