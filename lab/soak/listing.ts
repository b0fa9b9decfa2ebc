// What the directory must show once every client has gone.

import { isDeepStrictEqual } from 'node:util';
import type { LobbyAPI } from 'boardgame.io';
import type { OpenTable } from '../../protocol/table';
import { fetchJson } from './outages';

/** A listed match as its players last saw it. */
export interface ExpectedEntry {
  matchID: string;
  /** By seat. A free seat and a bot have none. */
  names: (string | undefined)[];
  bots: string[];
  gameover: unknown;
}

export interface Listing {
  matches: LobbyAPI.Match[];
  tables: OpenTable[];
}

function entryFaults({ names, bots, gameover }: ExpectedEntry, match?: LobbyAPI.Match): string[] {
  if (!match) return ['is missing from the listing'];
  const faults: string[] = [];
  if (!isDeepStrictEqual(match.gameover, gameover)) {
    const [listed, real] = [match.gameover, gameover].map((end) => JSON.stringify(end) ?? 'none');
    faults.push(`is listed with the result ${listed}, not ${real}`);
  }
  for (const [seat, name] of names.entries()) {
    if (bots.includes(`${seat}`)) continue;
    const player = match.players.at(seat);
    if (player?.name !== name) faults.push(`lists ${player?.name} in seat ${seat}, not ${name}`);
    if (player?.isConnected) faults.push(`lists seat ${seat} as connected`);
  }
  return faults;
}

export function listingFaults(expected: ExpectedEntry[], { matches, tables }: Listing): string[] {
  const listed = new Map(matches.map((match) => [match.matchID, match]));
  const faults = expected.flatMap((entry) =>
    entryFaults(entry, listed.get(entry.matchID)).map((fault) => `${entry.matchID} ${fault}`),
  );
  for (const { matchID } of expected) listed.delete(matchID);
  return [
    ...faults,
    ...[...listed.keys()].map((matchID) => `${matchID} is listed, but nobody listed it`),
    ...tables.map(({ matchID }) => `${matchID} is still an open table`),
  ];
}

/** These routes ask only the directory, so they cannot prompt a match to put its entry right. */
export async function fetchListing(url: string): Promise<Listing> {
  const gameNames = await fetchJson<string[]>(`${url}/games`);
  const lists = await Promise.all(
    gameNames.map((name) => fetchJson<LobbyAPI.MatchList>(`${url}/games/${name}`)),
  );
  const { tables } = await fetchJson<Pick<Listing, 'tables'>>(`${url}/api/tables`);
  return { matches: lists.flatMap(({ matches }) => matches), tables };
}
