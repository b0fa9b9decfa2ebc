// Finds the game among a module's exports.

import type { Game } from 'boardgame.io';
import { UsageError } from '../usage';

export interface PickedGame {
  /** Always named: see `nameOf`. */
  game: Game & { name: string };
  exportName: string;
}

function isGame(value: unknown, exportName: string): value is Game {
  if (typeof value !== 'object' || value === null) return false;
  const parts = ['moves', 'phases', 'turn', ...(exportName === 'default' ? ['setup'] : [])];
  return parts.some((part) => part in value);
}

/** A game without a name is called after its export, or after its file if that is the default. */
function nameOf(game: Game, exportName: string, file: string): string {
  const fileName = file.replace(/^.*[\\/]|\.\w+$/g, '');
  return game.name || (exportName === 'default' ? fileName : exportName).replace(/[^\w-]+/g, '-');
}

/** Each game once. A phase that is exported beside its game has moves too, but is no game. */
function gamesIn(exported: object): [string, Game][] {
  const found = Object.entries(exported).filter(([name, value]) => isGame(value, name));
  const whole = found.filter(([, game]) => 'name' in game || 'setup' in game);
  return whole.length > 0 ? whole : found;
}

/** The game that `wanted` names, by its export or its name, or else the default or only one. */
export function pickGame(exported: object, file: string, wanted?: string): PickedGame {
  const games = gamesIn(exported).map(([exportName, game]) => ({
    game: { ...game, name: nameOf(game, exportName, file) },
    exportName,
    original: game,
  }));
  if (games.length === 0) {
    const names = Object.keys(exported).join(', ') || 'nothing';
    throw new UsageError(
      `${file} exports no game, only ${names}. A game is an object with moves or phases: ` +
        'export default { name, setup, moves }.',
    );
  }

  const only = new Set(games.map(({ original }) => original)).size === 1 ? games[0] : undefined;
  const picked =
    wanted === undefined
      ? (games.find(({ exportName }) => exportName === 'default') ?? only)
      : games.find(({ game, exportName }) => [exportName, game.name].includes(wanted));
  if (!picked) {
    const problem = wanted === undefined ? 'exports several games' : `has no game "${wanted}"`;
    const names = games.map(({ game }) => game.name).join(', ');
    throw new UsageError(
      `${file} ${problem}. Choose with --game, or in the config as ${file}#<name>: ${names}.`,
    );
  }

  const { game, exportName } = picked;
  if (typeof game.name !== 'string' || /\s/.test(game.name)) {
    throw new UsageError(
      `The game's name must be text without spaces, not ${JSON.stringify(game.name)}.`,
    );
  }
  return { game, exportName };
}
