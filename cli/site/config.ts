// Reads `tavolo.config.ts`, or makes the same from a command's game file and flags.

import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as v from 'valibot';
import type { GameEntry, GameParts, Words } from '../../protocol/site';
import { parseGiven, text, words } from '../author/about';
import { importFile, loadGame } from '../author/load';
import { UsageError, valueFlags } from '../usage';

export const CONFIG_FILE = 'tavolo.config.ts';

/** An export of a file. The path is as the user would type it. */
export interface ModuleExport {
  file: string;
  exportName?: string;
}

export type ConfiguredGame = { [Part in keyof GameParts]: ModuleExport } & {
  styles?: string[];
  wrapper?: ModuleExport;
  about?: object;
};

export interface Config {
  /** Absent for a site of one game's file, which is called after that game. */
  name?: string;
  description?: string;
  url?: string;
  tagline?: Words;
  public?: string;
  games: ConfiguredGame[];
}

/** What `dev`, `check` and `build` are given. Without `file` they read the config. */
export interface SiteArguments {
  file?: string;
  board?: string;
  styles?: string[];
  wrapper?: string;
  /** One game's name or export, of the file or of the config. */
  game?: string;
  public?: string;
  /** What the workbench's first match has, for a game that starts only with some. */
  setupData?: unknown;
}

/** Those arguments as flags, for `parseArgs`. */
export const SITE_FLAGS = {
  ...valueFlags('board', 'wrapper', 'game', 'public'),
  styles: { type: 'string', multiple: true },
} as const;

const modulePath = v.pipe(
  v.string("It must be the path of a file, such as './game.ts'"),
  v.transform((path): ModuleExport => {
    const [file, exportName] = path.split(/#(?=[\w$-]+$)/);
    return { file: join(file), exportName };
  }),
);
const part = v.optional(modulePath);

const entrySchema = v.pipe(
  v.strictObject({
    game: modulePath,
    board: part,
    styles: v.optional(v.array(text, "It must be a list, such as ['./src/index.css']")),
    wrapper: part,
    about: v.optional(v.looseObject({})),
    card: part,
    view: part,
    bot: part,
    rules: part,
    analysis: part,
    review: part,
    learning: part,
    practice: part,
  } satisfies Record<keyof GameEntry, unknown>),
  v.check(
    ({ analysis, review }) => !analysis === !review,
    'A review needs both analysis, which judges moves, and review, which shows that',
  ),
);

const configSchema = v.strictObject({
  name: text,
  description: v.optional(text),
  url: v.optional(v.pipe(text, v.url("It must be an address, such as 'https://example.com'"))),
  tagline: v.optional(words),
  public: v.optional(text),
  games: v.pipe(v.array(entrySchema), v.nonEmpty('It is empty')),
});

async function readConfigFile(): Promise<Config> {
  if (!existsSync(CONFIG_FILE)) {
    throw new UsageError(
      `Name a game's file, such as game.ts, or write a ${CONFIG_FILE}: tavolo init does that.`,
    );
  }
  const { exported } = await importFile(CONFIG_FILE);
  if (typeof exported.default !== 'object') {
    throw new UsageError(`${CONFIG_FILE} needs: export default defineSite({ name, games })`);
  }
  return parseGiven(configSchema, exported.default, `In ${CONFIG_FILE}, site`);
}

async function onlyGame(games: ConfiguredGame[], wanted: string): Promise<ConfiguredGame> {
  const names: string[] = [];
  for (const entry of games) {
    const { game, exportName } = await loadGame(entry.game.file, entry.game.exportName);
    if ([game.name, exportName].includes(wanted)) return entry;
    names.push(game.name);
  }
  throw new UsageError(`${CONFIG_FILE} has no game "${wanted}", only ${names.join(', ')}.`);
}

export async function readConfig({ file, game, ...given }: SiteArguments): Promise<Config> {
  const { board, styles, wrapper } = given;
  if (board === undefined && (styles ?? wrapper) !== undefined) {
    throw new UsageError('--styles and --wrapper go with --board.');
  }
  if (file !== undefined && basename(file) === CONFIG_FILE) {
    throw new UsageError(`To use ${CONFIG_FILE}, run the command in its folder, and name no file.`);
  }
  if (file !== undefined) {
    const parts = { board: v.parse(part, board), styles, wrapper: v.parse(part, wrapper) };
    return { public: given.public, games: [{ game: { file, exportName: game }, ...parts }] };
  }
  if (board !== undefined) {
    throw new UsageError(`--board goes with a game's file. ${CONFIG_FILE} names its own boards.`);
  }
  const config = await readConfigFile();
  const games = game === undefined ? config.games : [await onlyGame(config.games, game)];
  return { ...config, public: given.public ?? config.public, games };
}
