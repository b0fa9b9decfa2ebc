// Turns a config into a site that can be built: its games loaded and checked, and its files found.

import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { About, GameParts, Words } from '../../protocol/site';
import { loadGame, type LoadedGame } from '../author/load';
import { projectOf } from '../author/project';
import { SITE_MARKER } from '../dist';
import { UsageError } from '../usage';
import { findBoard, findExport, type FoundBoard } from './board';
import { readConfig, type ConfiguredGame, type ModuleExport, type SiteArguments } from './config';
import { describeGame } from './describe-game';

export type Part = keyof GameParts;

export interface SiteGame {
  /** As Node has loaded it. */
  game: LoadedGame['game'];
  about: About;
  /** With absolute paths. */
  parts: { [Name in keyof GameParts]: Required<ModuleExport> & { access?: string } };
  board?: FoundBoard;
}

export interface Site {
  name: string;
  description: string;
  origin?: string;
  tagline?: Words;
  /** The absolute path of the author's folder of static files. */
  public?: string;
  games: SiteGame[];
}

async function readGame(
  { game, board, styles, wrapper, about: givenAbout, ...others }: ConfiguredGame,
  setupData: unknown,
): Promise<SiteGame> {
  const loaded = await loadGame(game.file, game.exportName, givenAbout);
  const about = describeGame(loaded, setupData);
  const found = board && (await findBoard(board, loaded, { styles, wrapper }));
  const parts: SiteGame['parts'] = { game: loaded, board: found };
  for (const [name, given] of Object.entries(others)) {
    if (given) parts[name as Part] = findExport(given);
  }
  if (parts.bot) about.botLevels = undefined;
  return { game: loaded.game, about, parts, board: found };
}

function describeSite(games: About[]): string {
  const [{ blurb }] = games;
  if (blurb && games.length === 1) return typeof blurb === 'string' ? blurb : blurb.en;
  const titles = new Intl.ListFormat('en-GB').format(games.map(({ title }) => title));
  return `Play ${titles} with a friend by link.`;
}

export function findFolder(folder: string): string {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return resolve(folder);
  throw new UsageError(`There is no folder ${folder}.`);
}

/** The public folder of the boards' project, unless a site has been built into that project. */
async function publicFolderOf(games: SiteGame[]): Promise<string | undefined> {
  const board = games.find((game) => game.board)?.board;
  if (!board) return undefined;
  const { root, vite } = await projectOf(board.file);
  const folder = resolve(root, vite.root ?? '', vite.publicDir || 'public');
  const isProjects = existsSync(join(root, 'package.json')) && !existsSync(join(root, SITE_MARKER));
  return isProjects && vite.publicDir !== false && existsSync(folder) ? folder : undefined;
}

/** Throws a `UsageError` for whatever a site could not be made of. */
export async function readSite(given: SiteArguments = {}): Promise<Site> {
  const config = await readConfig(given);
  const games: SiteGame[] = [];
  // One at a time, since reading a project changes the working directory for a while.
  for (const game of config.games) games.push(await readGame(game, given.setupData));
  const abouts = games.map(({ about }) => about);
  // Addresses are read without regard to case.
  const names = abouts.map(({ name }) => name.toLowerCase());
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) throw new UsageError(`Two games of the site are named "${twice}".`);
  return {
    name: config.name ?? abouts[0].title,
    description: config.description ?? describeSite(abouts),
    origin: config.url && new URL(config.url).origin,
    tagline: config.tagline,
    public: config.public ? findFolder(config.public) : await publicFolderOf(games),
    games,
  };
}
