/** The site's HTTP calls to the host. */
import type { PlayerID } from 'boardgame.io';
import type { MatchRecord } from '../../protocol/record';
import { IDEMPOTENCY_HEADER } from '../../protocol/refusals';
import type { SeatKey, Table, TableOptions } from '../../protocol/table';
import { newRequestKey, refusalCodeOf, request, withRetries } from './request';

type MatchAddress = Pick<Table, 'gameName' | 'matchID'>;

interface NewMatch extends TableOptions {
  numPlayers: number;
  setupData: unknown;
  unlisted: boolean;
}

export async function createMatch(gameName: string, body: NewMatch): Promise<MatchAddress> {
  const key = newRequestKey();
  const path = `/games/${gameName}/create`;
  const { matchID } = await withRetries(() =>
    request<{ matchID: string }>(path, body, { [IDEMPOTENCY_HEADER]: key }),
  );
  return { gameName, matchID };
}

export async function joinMatch(
  { gameName, matchID }: MatchAddress,
  playerID: PlayerID,
  playerName: string,
  key = newRequestKey(),
): Promise<SeatKey> {
  const path = `/games/${gameName}/${matchID}/join`;
  const reply = await withRetries(() =>
    request<{ playerID: PlayerID; playerCredentials: string }>(
      path,
      { playerID, playerName },
      { [IDEMPOTENCY_HEADER]: key },
    ),
  );
  return { playerID: reply.playerID, credentials: reply.playerCredentials };
}

export async function leaveMatch(match: MatchAddress, seat: SeatKey): Promise<void> {
  try {
    await withRetries(() => request(`/games/${match.gameName}/${match.matchID}/leave`, seat));
  } catch (error) {
    // After a reply that was lost, these are what the next try is told.
    if (!['bad-credentials', 'match-not-found'].includes(refusalCodeOf(error))) throw error;
  }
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

export function fetchSeatRecord(matchID: string, seat: SeatKey): Promise<MatchRecord> {
  return request(`/api/matches/${encodeURIComponent(matchID)}/record`, seat);
}
