// Reads what the site says of a game: from the game itself, and from the file's `about` export.

import type { About } from '../../protocol/site';
import { genericLevels } from '../../games/generic-bot';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { whereThrown, type LoadedGame } from '../author/load';
import { UsageError } from '../usage';

/** A name goes into addresses and file names as it is. */
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u;

/** The most players offered for a game that gives only `minPlayers`. */
const USUAL_MAX_PLAYERS = 6;

/** `high-card` and `HighCard` both become "High Card". */
export function titleOf(name: string): string {
  return name
    .split(/[_-]+|(?<=\p{Ll})(?=\p{Lu})/u)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join(' ')
    .trim();
}

/** Why a match cannot start, if it cannot. */
function setupProblem(
  { game, engine, findPlaces }: LoadedGame,
  numPlayers: number,
  setupData: unknown,
): string | undefined {
  try {
    const problem = game.validateSetupData?.(setupData, numPlayers);
    // A copy: boardgame.io writes its defaults into a game.
    if (problem === undefined) engine.InitializeGame({ game: { ...game }, numPlayers, setupData });
    return problem;
  } catch (error) {
    return String(error) + whereThrown(error, { findPlaces });
  }
}

/** The numbers of players with which the game starts. Two come first, as the default. */
function playerCountsOf(loaded: LoadedGame, setupData: unknown): number[] {
  const { minPlayers, maxPlayers } = loaded.game;
  const least = Math.max(1, minPlayers ?? Math.min(2, maxPlayers ?? 2));
  const usualMost = minPlayers === undefined ? 2 : Math.max(least, USUAL_MAX_PLAYERS);
  const most = Math.min(maxPlayers ?? usualMost, DEFAULT_LIMITS.seats);
  const counts =
    loaded.about.players ?? Array.from({ length: most - least + 1 }, (_, index) => least + index);
  if (counts.length === 0) {
    throw new UsageError(`No table fits minPlayers ${least} and maxPlayers ${most}.`);
  }
  const problems = counts.map((count) => setupProblem(loaded, count, setupData));
  const possible = counts.filter((_, index) => problems[index] === undefined);
  if (possible.length === 0) {
    throw new UsageError(
      `The game does not start with ${counts[0]} players: ${problems[0]}\n` +
        'If it needs setupData, export it: export const about = { setupData: { … } }',
    );
  }
  return possible.toSorted((a, b) => Number(b === 2) - Number(a === 2));
}

/** Throws if the game cannot make a player's view either. */
function hasSpectatorView(loaded: LoadedGame, numPlayers: number, setupData: unknown): boolean {
  const { engine } = loaded;
  const game = engine.ProcessGameConfig({ ...loaded.game });
  const state = engine.InitializeGame({ game, numPlayers, setupData });
  let error: unknown;
  for (const viewer of [null, '0']) {
    try {
      engine.getFilterPlayerView(game)(viewer, { type: 'update', args: ['', state] });
      return viewer === null;
    } catch (thrown) {
      error = thrown;
    }
  }
  throw new UsageError(
    `playerView fails for seat 0: ${String(error)}${whereThrown(error, loaded)}`,
  );
}

export function describeGame(loaded: LoadedGame, tried?: unknown): About {
  const { game, about } = loaded;
  const { name } = game;
  if (!NAME.test(name)) {
    throw new UsageError(
      `The name "${name}" cannot be part of a link. Use letters, digits, - and _, and put the rest in about.title.`,
    );
  }
  const { setupData = tried } = about;
  const playerCounts = playerCountsOf(loaded, setupData);
  for (const [index, { setup }] of about.presets.entries()) {
    const problem =
      index && setupProblem(loaded, playerCounts[0], { ...about.setupData, ...setup });
    if (problem) throw new UsageError(`The game refuses about.presets.${index}: ${problem}`);
  }
  const absent = about.strongerSeat.find(({ seat }) => seat >= Math.max(...playerCounts));
  if (absent) {
    throw new UsageError(`about.strongerSeat is wrong. Counted from 0, no seat is ${absent.seat}.`);
  }
  return {
    ...about,
    name,
    title: about.title ?? titleOf(name),
    playerCounts,
    hasSpectators: hasSpectatorView(loaded, playerCounts[0], setupData),
    botLevels: genericLevels(game),
  };
}
