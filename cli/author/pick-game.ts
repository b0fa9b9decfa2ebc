// Finds the game among a module's exports.

import type { Game } from 'boardgame.io';
import { UsageError } from '../usage';

export interface PickedGame {
  /** Always named: see `nameOf`. */
  game: Game & { name: string };
  exportName: string;
  /** The code that follows the export to give the game, such as `()` or `.game`. Mostly empty. */
  access: string;
}

function isGame(value: unknown, exportName: string): value is Game {
  if (typeof value !== 'object' || value === null) return false;
  const parts = ['moves', 'phases', 'turn', ...(exportName === 'default' ? ['setup'] : [])];
  return parts.some((part) => part in value);
}

/** A game without a name is called after its export, or after its file if that is the default. */
function nameOf({ game, exportName }: PickedGame, file: string): string {
  const fileName = file.replace(/^.*[\\/]|\.\w+$/g, '');
  return game.name || (exportName === 'default' ? fileName : exportName).replace(/[^\w-]+/g, '-');
}

/** Other functions are called only if they are asked for, since a call may do anything. */
const FACTORY_NAME = /^default$|game|^(create|make|build)/i;

/** The game that an export is, or holds as `game`. */
function gameIn(value: unknown, exportName: string, access = ''): PickedGame[] {
  const { game } = Object(value) as { game?: unknown };
  if (isGame(game, 'default')) return gameIn(game, exportName, `${access}.game`);
  return isGame(value, exportName)
    ? [{ game: value as PickedGame['game'], exportName, access }]
    : [];
}

/** The game that a function makes with no options. What it throws is added to `failures`. */
function gameMadeBy(make: unknown, exportName: string, failures: string[]): PickedGame[] {
  if (typeof make !== 'function') return [];
  for (const args of [[], [{}]]) {
    try {
      const made: unknown = make(...args);
      if (made instanceof Promise) made.catch(() => {});
      // A game's `setup` is often exported too, and its state may have a `turn`.
      return gameIn(made, exportName, args.length > 0 ? '({})' : '()').filter(({ game }) =>
        [game.setup, ...Object.values(game.moves ?? {})].some((part) => typeof part === 'function'),
      );
    } catch (error) {
      const cure = 'If it needs arguments, export its result from a file of your own.';
      if (args.length > 0) failures.push(`${exportName}() threw ${String(error)}. ${cure}`);
    }
  }
  return [];
}

/** Each game once. A phase that is exported beside its game has moves too, but is no game. */
function gamesIn(exported: object, wanted: string | undefined, failures: string[]): PickedGame[] {
  const entries = Object.entries(exported).filter(([, value]) => value !== undefined);
  const isWhole = ({ game }: PickedGame): boolean => 'name' in game || 'setup' in game;
  const found = entries.flatMap(([name, value]) => gameIn(value, name));
  const mayMake = (name: string): boolean =>
    name === wanted ||
    (!found.some(isWhole) &&
      (FACTORY_NAME.test(name) || /^[A-Z]/.test(name) || entries.length === 1));
  const made = entries.flatMap(([name, value]) =>
    mayMake(name) ? gameMadeBy(value, name, failures) : [],
  );
  const whole = [...found.filter(isWhole), ...made];
  return whole.length > 0 ? whole : found;
}

/** The game that `wanted` names, by its export or its name, or else the default or only one. */
export function pickGame(exported: object, file: string, wanted?: string): PickedGame {
  const failures: string[] = [];
  const games = gamesIn(exported, wanted, failures);
  if (games.length === 0) {
    const names = Object.keys(exported).join(', ') || 'nothing';
    const problem = `${file} exports no game, only ${names}. A game is an object with moves or phases: export default { name, setup, moves }.`;
    throw new UsageError([problem, ...failures].join('\n'));
  }

  const only = new Set(games.map(({ game }) => game)).size === 1 ? games[0] : undefined;
  const picked =
    wanted === undefined
      ? (games.find(({ exportName }) => exportName === 'default') ?? only)
      : games.find((each) => [each.exportName, nameOf(each, file)].includes(wanted));
  if (!picked) {
    const problem = wanted === undefined ? 'exports several games' : `has no game "${wanted}"`;
    const names = games.map((each) => nameOf(each, file)).join(', ');
    throw new UsageError(
      `${file} ${problem}. Choose with --game, or in the config as ${file}#<name>: ${names}.`,
    );
  }

  const name = nameOf(picked, file);
  if (typeof name === 'string' && !/\s/.test(name))
    return { ...picked, game: { ...picked.game, name } };
  throw new UsageError(`The game's name must be text without spaces, not ${JSON.stringify(name)}.`);
}
