/**
 * Recognises a game that is taken from an online match which this browser's player is still playing:
 * its record or move list, a link to its position, or its moves played again. Such a game gets no
 * bot, hint or review until the match is over.
 */
import * as v from 'valibot';
import { seededRandom } from '../../games/random';
import type { Position } from '../../games/traits';
import type { GameView } from '../games/contract';
import { readList, watchEntry, writeEntry } from '../storage/entries';
import type { SavedGame } from '../storage/saved-games';
import { savedSummaries, watchSummaries } from '../storage/summaries';

/** Unrelated games often have this many moves in common. */
const OPENING_MOVES = 6;

const MAX_POSITIONS = 100;

const runningMatchSchema = v.object({
  matchID: v.string(),
  game: v.string(),
  /** The hashes of its last positions. Of the opening, it holds only the present one. */
  positions: v.array(v.number()),
  isInOpening: v.boolean(),
});

export type RunningMatch = v.InferOutput<typeof runningMatchSchema>;

type View = Pick<GameView, 'game' | 'writePosition'>;

/** A position's written form is the same in a game that a link starts from it. */
function hashOf(view: View, { G, ctx }: Position): number {
  const written = view.writePosition?.(G) ?? JSON.stringify([G, ctx.currentPlayer]);
  return seededRandom(written)() * 2 ** 32;
}

export function runningMatches(): RunningMatch[] {
  const noted = readList('running-matches', runningMatchSchema);
  const running =
    noted.length > 0 ? savedSummaries().filter(({ status }) => status !== 'over') : [];
  return noted.filter(({ matchID }) => running.some((summary) => summary.matchID === matchID));
}

/** Calls the listener whenever another tab may have changed them, until the signal is aborted. */
export function watchRunningMatches(listener: () => void, signal: AbortSignal): void {
  watchEntry('running-matches', listener, signal);
  watchSummaries(listener, signal);
}

/** Notes the steps of a match in which this browser has a seat. */
export function noteRunningMatch(view: View, matchID: string, steps: readonly Position[]): void {
  const isInOpening = steps.length <= OPENING_MOVES;
  const noted = isInOpening ? steps.slice(-1) : steps.slice(OPENING_MOVES).slice(-MAX_POSITIONS);
  const positions = noted.map((step) => hashOf(view, step));
  const others = runningMatches().filter((match) => match.matchID !== matchID);
  writeEntry('running-matches', [
    { matchID, game: view.game.name, positions, isInOpening },
    ...others,
  ]);
}

/** The id of the one among `matches` that a saved game is taken from, if any. */
export function findRunningMatch(
  view: View,
  { record: { players, setupData, steps }, ranked, online }: SavedGame,
  matches = runningMatches(),
): string | undefined {
  const ofGame = matches.filter(({ game }) => game === view.game.name);
  // Nobody can make a bot follow another match from the start.
  if (ofGame.length === 0 || online || (ranked && players.some(({ bot }) => bot))) return undefined;
  const hashes = steps.map((step) => hashOf(view, step));
  // Most games begin alike, so a first position counts only if the game was set up with it.
  const isSetUp = 'position' in Object(setupData);
  return ofGame.find(({ positions, isInOpening }) => {
    if (isInOpening && ranked) return false;
    const isEnd = positions.includes(hashes.at(-1)!) || (isSetUp && positions.includes(hashes[0]));
    return isEnd || (!isInOpening && hashes.includes(positions.at(-1)!));
  })?.matchID;
}
