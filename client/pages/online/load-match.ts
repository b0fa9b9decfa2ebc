import { findMatchLink, makeMatchLink } from '../../../protocol/links';
import { EMBEDDED_MATCH_ID, type EmbeddedMatch, type MatchRecord } from '../../../protocol/record';
import type { SeatKey, Table } from '../../../protocol/table';
import { loadGame } from '../../games';
import type { LoadedGame } from '../../games/context';
import { parseOrDrop } from '../../storage/entries';
import { findPendingJoin, setPendingJoin } from '../../storage/joins';
import { findSeat, saveSeat, seatKeySchema } from '../../storage/seats';
import { recoverSeat } from '../../transport/device';
import { fetchRecord, fetchSeatRecord, fetchTable, joinMatch } from '../../transport/lobby';
import { refusalCodeOf } from '../../transport/request';
import { takeEmbedded } from '../../ui/Embedded';

/** What the page fetches before it connects. */
export interface LoadedMatch {
  game: LoadedGame;
  table: Table;
  record: MatchRecord;
  /** The seat that this browser holds or, if it holds none, the one of a seat link. */
  seat?: SeatKey;
  /** The seat of the seat link by which the page was opened. */
  linkedSeat?: SeatKey;
}

/** The private link that moves a seat to another device. */
export function seatLink(matchID: string, seat: SeatKey): string {
  return location.origin + makeMatchLink({ matchID, seat });
}

/**
 * Reads a seat link, and leaves an address that people may share: without the credentials, and
 * without whatever was stuck to the link.
 */
export function takeSeatFromAddress(): SeatKey | undefined {
  const link = findMatchLink(location.href);
  if (!link) return undefined;
  const clean = makeMatchLink({ ...link, seat: undefined });
  const debug = new URLSearchParams(location.search).has('debug');
  history.replaceState(
    history.state,
    '',
    debug ? `${clean}${link.language ? '&' : '?'}debug` : clean,
  );
  return link.seat;
}

function embeddedMatch(matchID: string): EmbeddedMatch | undefined {
  const embedded = takeEmbedded(EMBEDDED_MATCH_ID) as EmbeddedMatch | null;
  return embedded?.table.matchID === matchID ? embedded : undefined;
}

async function loadGameAt({ gameName }: Table): Promise<LoadedGame> {
  const game = await loadGame(gameName);
  if (!game) throw new Error(`This site has no board for ${gameName}`);
  return game;
}

/** Asking the cookie takes a round trip. It is worth that only before a link could replace its seat. */
async function findHeldSeat(matchID: string, askCookie: boolean): Promise<SeatKey | undefined> {
  const stored = findSeat(matchID) ?? parseOrDrop(seatKeySchema, history.state?.seat);
  return stored ?? (askCookie ? recoverSeat(matchID).catch(() => undefined) : undefined);
}

/** The seat of a join whose reply was lost. The host gives the same request the same seat. */
async function findPendingSeat(matchID: string): Promise<SeatKey | undefined> {
  const join = findPendingJoin(matchID);
  if (!join) return undefined;
  const seat = await joinMatch(await fetchTable(matchID), join.playerID, join.name, join.key);
  saveSeat({ matchID, ...seat });
  setPendingJoin(matchID);
  return seat;
}

/** The spectator's record or, if the game fails to make that view, the one of this browser's seat. */
async function loadRecord(matchID: string, linkedSeat?: SeatKey): Promise<MatchRecord> {
  try {
    return await fetchRecord(matchID);
  } catch (error) {
    if (refusalCodeOf(error) !== 'game-failed') throw error;
    const seat =
      (await findHeldSeat(matchID, true)) ??
      linkedSeat ??
      (await findPendingSeat(matchID).catch(() => undefined));
    if (!seat) throw error;
    return fetchSeatRecord(matchID, seat);
  }
}

export async function loadMatch(
  matchID: string,
  embedded = embeddedMatch(matchID),
): Promise<LoadedMatch> {
  const linkedSeat = takeSeatFromAddress();
  const loadingTable = embedded ? Promise.resolve(embedded.table) : fetchTable(matchID);
  const [table, game, record, held] = await Promise.all([
    loadingTable,
    loadingTable.then(loadGameAt),
    embedded?.record ?? loadRecord(matchID, linkedSeat),
    findHeldSeat(matchID, linkedSeat !== undefined),
  ]);
  return { game, table, record, seat: held ?? linkedSeat ?? findSeat(matchID), linkedSeat };
}
