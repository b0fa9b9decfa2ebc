// Reads what the site says of a game: from the game itself, and from the file's `about` export.

import type { getFilterPlayerView, InitializeGame, ProcessGameConfig } from 'boardgame.io/internal';
import type { About } from '../../protocol/about';
import { genericLevels } from '../../games/generic-bot';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { importGameCode, withNodeBundle, type LoadedGame } from '../author/load';
import { UsageError } from '../usage';

/** A name goes into addresses and file names as it is. */
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u;

/** The most players offered for a game that gives only `minPlayers`. */
const USUAL_MAX_PLAYERS = 6;

/** `high-card` and `HighCard` both become "High Card". */
function titleOf(name: string): string {
  return name
    .split(/[_-]+|(?<=\p{Ll})(?=\p{Lu})/u)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join(' ')
    .trim();
}

/** The author's file, with the boardgame.io that it is written for. */
interface AuthorModule {
  game: LoadedGame['game'];
  initialize: typeof InitializeGame;
  filterFor: typeof getFilterPlayerView;
  prepare: typeof ProcessGameConfig;
}

function importAuthorModule(loaded: LoadedGame): Promise<AuthorModule> {
  const code = `${importGameCode(loaded)}
    export { game };
    export {
      InitializeGame as initialize,
      getFilterPlayerView as filterFor,
      ProcessGameConfig as prepare,
    } from 'boardgame.io/internal';`;
  return withNodeBundle(loaded.file, code, ({ url }) => import(url.href));
}

/** Why a match cannot start, if it cannot. */
function setupProblem(
  { game, initialize }: AuthorModule,
  numPlayers: number,
  setupData: unknown,
): string | undefined {
  try {
    const problem = game.validateSetupData?.(setupData, numPlayers);
    // A copy: boardgame.io writes its defaults into a game.
    if (problem === undefined) initialize({ game: { ...game }, numPlayers, setupData });
    return problem;
  } catch (error) {
    return String(error);
  }
}

/** The numbers of players with which the game starts. Two come first, as the default. */
function playerCountsOf(module: AuthorModule, setupData: unknown): number[] {
  const { minPlayers, maxPlayers } = module.game;
  const least = Math.max(1, minPlayers ?? Math.min(2, maxPlayers ?? 2));
  const usualMost = minPlayers === undefined ? 2 : Math.max(least, USUAL_MAX_PLAYERS);
  const most = Math.min(maxPlayers ?? usualMost, DEFAULT_LIMITS.seats);
  const counts = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  if (counts.length === 0) {
    throw new UsageError(`No table fits minPlayers ${least} and maxPlayers ${most}.`);
  }
  const problems = counts.map((count) => setupProblem(module, count, setupData));
  const possible = counts.filter((_, index) => problems[index] === undefined);
  if (possible.length === 0) {
    throw new UsageError(
      `The game does not start with ${least} players: ${problems[0]}\n` +
        'If it needs setupData, export it: export const about = { setupData: { … } }',
    );
  }
  return possible.toSorted((a, b) => Number(b === 2) - Number(a === 2));
}

/** Whoever opens an invitation is a spectator until they sit down. */
function checkSpectatorView(module: AuthorModule, numPlayers: number, setupData: unknown): void {
  const game = module.prepare({ ...module.game });
  const state = module.initialize({ game, numPlayers, setupData });
  try {
    module.filterFor(game)(null, { type: 'update', args: ['', state] });
  } catch (error) {
    throw new UsageError(
      `playerView fails for a spectator: ${String(error)}\n` +
        'An invitation shows that view, so it must also work when playerID is null.',
    );
  }
}

export async function describeGame(loaded: LoadedGame): Promise<About> {
  const { game, about } = loaded;
  const { name } = game;
  if (!NAME.test(name)) {
    throw new UsageError(
      `The name "${name}" cannot be part of a link. Use letters, digits, - and _, and put the rest in about.title.`,
    );
  }
  const module = await importAuthorModule(loaded);
  const playerCounts = playerCountsOf(module, about.setupData);
  checkSpectatorView(module, playerCounts[0], about.setupData);
  return {
    ...about,
    name,
    title: about.title ?? titleOf(name),
    playerCounts,
    botLevels: genericLevels(game),
  };
}
