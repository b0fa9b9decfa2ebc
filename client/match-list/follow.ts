import type { DeviceMatch } from '../../protocol/device';
import { showWaiting } from '../notifications/waiting';
import { savedGames, watchGames, type GameList } from '../storage/saved-games';
import { savedSummaries, watchSummaries } from '../storage/summaries';
import { yourRows, type YourMatch } from './rows';
import { syncSeats } from './sync-seats';

let local: GameList | undefined;

/** Reads the local games again, after this tab has changed one. */
export async function refreshLocalGames(): Promise<void> {
  local = await savedGames();
}

/** The local games as they were last read. */
export const localGames = (): GameList | undefined => local;

export const yourMatchRows = (): YourMatch[] => yourRows(local?.games ?? []);

/**
 * Takes in the matches that the host has `reported`, and calls `onChange` whenever the rows may have
 * changed. Returns a function that stops that.
 */
export function followMatches(
  reported: DeviceMatch[] | undefined,
  onChange: () => void,
): () => void {
  const stop = new AbortController();
  const readLocal = (): void => void refreshLocalGames().then(onChange);
  readLocal();
  watchGames(readLocal, stop.signal);
  watchSummaries(onChange, stop.signal);
  function onSeatsChanged(): void {
    showWaiting(savedSummaries());
    onChange();
  }
  if (reported) void syncSeats(reported, onSeatsChanged, stop.signal).then(readLocal);
  return () => stop.abort();
}
