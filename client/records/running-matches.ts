/**
 * Recognises a game that is taken from an online match which this browser's player is still playing:
 * its record or move list, a link to its position, or its moves played again. Such a game gets no
 * bot, hint or review until the match is over.
 */
import { seededRandom } from '../../games/random';
import type { Position } from '../../games/traits';
import type { GameView } from '../games/contract';
import { runningMatches, saveRunningMatch } from '../storage/running-matches';
import type { SavedGame } from '../storage/saved-games';

/** Unrelated games often have this many moves in common. */
const OPENING_MOVES = 6;

const MAX_POSITIONS = 100;

type View = Pick<GameView, 'game' | 'writePosition'>;

/** A position's written form is the same in a game that a link starts from it. */
function hashOf(view: View, { G, ctx }: Position): number {
  const written = view.writePosition?.(G) ?? JSON.stringify([G, ctx.currentPlayer]);
  return seededRandom(written)() * 2 ** 32;
}

/** Notes the steps of a match in which this browser has a seat. */
export function noteRunningMatch(view: View, matchID: string, steps: readonly Position[]): void {
  const isInOpening = steps.length <= OPENING_MOVES;
  const noted = isInOpening ? steps.slice(-1) : steps.slice(OPENING_MOVES).slice(-MAX_POSITIONS);
  const positions = noted.map((step) => hashOf(view, step));
  const present = steps.length > 1 ? view.writePosition?.(steps.at(-1)!.G) : undefined;
  saveRunningMatch({ matchID, game: view.game.name, positions, isInOpening, present });
}

/** The id of the one among `matches` that a saved game is taken from, if any. */
export function findRunningMatch(
  view: View,
  { record: { players, setupData, steps }, ranked, online }: SavedGame,
  matches = runningMatches(),
): string | undefined {
  const ofGame = matches.filter(({ game }) => game === view.game.name);
  // A game against bots from the usual start cannot be a copy: nobody chooses the bot's moves.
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
