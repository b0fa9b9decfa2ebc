/** The site's HTTP calls to the host. */
import type { PlayerID } from 'boardgame.io';
import type { DeviceClub, DeviceMatch } from '../../protocol/device';
import type { MatchRecord } from '../../protocol/record';
import { CODE_HEADER, IDEMPOTENCY_HEADER, type RefusalCode } from '../../protocol/refusals';
import type { OpenTable, SeatKey, Table, TableOptions } from '../../protocol/table';

const TIMEOUT_MS = 15_000;

/** The wait before each further try of a request that is safe to repeat. */
const RETRY_DELAYS_MS = [300, 1000, 3000];

/** Rather than keep a person waiting longer than this for one try, the request fails. */
const MAX_RETRY_DELAY_MS = 3000;

class RefusedRequest extends Error {
  constructor(
    readonly code: RefusalCode,
    /** The least wait before another try is of any use. */
    readonly retryAfterMs: number,
  ) {
    super(code);
  }
}

/** Why a call of this module failed. A failure that is no refusal means that the host was not reached. */
export function refusalCodeOf(error: unknown): RefusalCode {
  return error instanceof RefusedRequest ? error.code : 'offline';
}

// Not boardgame.io's LobbyClient, which hides the header with the refusal's code and would add to
// the home page's first load.
export async function request<Reply>(path: string, body?: object, headers = {}): Promise<Reply> {
  const response = await fetch(path, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    headers: { ...(body && { 'Content-Type': 'application/json' }), ...headers },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
  if (response.ok) return (await response.json()) as Reply;
  const code = response.headers.get(CODE_HEADER) as RefusalCode | null;
  throw new RefusedRequest(code ?? 'unavailable', retryAfterMsOf(response));
}

/** A 429 that names no time is Cloudflare's, for a plan that is used up until the next day. */
function retryAfterMsOf({ status, headers }: Response): number {
  return status === 429 ? Number(headers.get('Retry-After')) * 1000 || Infinity : 0;
}

/** Whether the host is out of reach for now. It may have carried out this try, or an earlier one. */
export function isOutage(error: unknown): boolean {
  return ['offline', 'unavailable', 'too-many-requests'].includes(refusalCodeOf(error));
}

export async function withRetries<Reply>(send: () => Promise<Reply>): Promise<Reply> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await send();
    } catch (error) {
      const waitMs = Math.max(delayMs, error instanceof RefusedRequest ? error.retryAfterMs : 0);
      if (!isOutage(error) || !navigator.onLine || waitMs > MAX_RETRY_DELAY_MS) throw error;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
  return send();
}

/** A new idempotency key. Not `crypto.randomUUID`, which plain http lacks. */
export function newRequestKey(): string {
  return crypto.getRandomValues(new Uint32Array(5)).join('-');
}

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

export async function fetchOpenTables(): Promise<OpenTable[]> {
  return (await request<{ tables: OpenTable[] }>('/api/tables')).tables;
}

/** The matches of this browser, which its cookie identifies. Its clubs come too, and are saved. */
export async function fetchDeviceMatches(): Promise<DeviceMatch[]> {
  type Held = { matches: DeviceMatch[]; clubs?: DeviceClub[] };
  const { matches, clubs } = await request<Held>('/api/device/matches');
  if (clubs?.length) (await import('../storage/clubs')).restoreClubs(clubs);
  return matches;
}
