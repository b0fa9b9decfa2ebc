/** The site's HTTP calls to the host. */
import type { PlayerID } from 'boardgame.io';
import type { MatchRecord } from '../../protocol/record';
import { CODE_HEADER, type RefusalCode } from '../../protocol/refusals';
import type { OpenTable, SeatKey, Table, TableOptions } from '../../protocol/table';

const TIMEOUT_MS = 15_000;

class RefusedRequest extends Error {
  constructor(readonly code: RefusalCode) {
    super(code);
  }
}

/** Why a call of this module failed. A failure that is no refusal means that the host was not reached. */
export function refusalCodeOf(error: unknown): RefusalCode {
  return error instanceof RefusedRequest ? error.code : 'offline';
}

// Not boardgame.io's LobbyClient, which hides the header with the refusal's code and would add to
// the home page's first load.
export async function request<Reply>(path: string, body?: object): Promise<Reply> {
  const response = await fetch(path, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...(body && {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    }),
  });
  if (response.ok) return (await response.json()) as Reply;
  throw new RefusedRequest(
    (response.headers.get(CODE_HEADER) as RefusalCode | null) ?? 'unavailable',
  );
}

type MatchAddress = Pick<Table, 'gameName' | 'matchID'>;

interface NewMatch extends TableOptions {
  numPlayers: number;
  setupData: unknown;
  unlisted: boolean;
}

export async function createMatch(gameName: string, body: NewMatch): Promise<MatchAddress> {
  const { matchID } = await request<{ matchID: string }>(`/games/${gameName}/create`, body);
  return { gameName, matchID };
}

export async function joinMatch(
  { gameName, matchID }: MatchAddress,
  playerID: PlayerID,
  playerName: string,
): Promise<SeatKey> {
  const path = `/games/${gameName}/${matchID}/join`;
  const reply = await request<{ playerCredentials: string }>(path, { playerID, playerName });
  return { playerID, credentials: reply.playerCredentials };
}

export async function rename(match: MatchAddress, seat: SeatKey, newName: string): Promise<void> {
  await request(`/games/${match.gameName}/${match.matchID}/update`, { ...seat, newName });
}

export function fetchTable(matchID: string): Promise<Table> {
  return request(`/api/matches/${encodeURIComponent(matchID)}`);
}

export function fetchRecord(matchID: string): Promise<MatchRecord> {
  return request(`/api/matches/${encodeURIComponent(matchID)}/record`);
}

export async function fetchOpenTables(): Promise<OpenTable[]> {
  return (await request<{ tables: OpenTable[] }>('/api/tables')).tables;
}
