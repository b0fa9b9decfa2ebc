// Turns a config into a site that can be built: its games loaded and checked, and its files found.

import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { About, GameEntry, Words } from '../../protocol/site';
import { findFile } from '../author/bundle';
import { loadGame, type LoadedGame } from '../author/load';
import { UsageError } from '../usage';
import { findBoard } from './board';
import type { PassingEvent } from './board-events';
import { readConfig, type ConfiguredGame, type ModuleExport, type SiteArguments } from './config';
import { describeGame } from './describe-game';

export type Part = keyof GameEntry;

export interface SiteGame {
  /** As Node has loaded it. */
  game: LoadedGame['game'];
  about: About;
  /** With absolute paths. */
  parts: { [Name in keyof GameEntry]: Required<ModuleExport> };
  /** The passing events that its `board` calls. */
  boardEvents: PassingEvent[];
}

export interface Site {
  name: string;
  description: string;
  tagline?: Words;
  /** The absolute path of the author's folder of static files. */
  public?: string;
  games: SiteGame[];
}

async function readGame(
  { game, board, ...others }: ConfiguredGame,
  setupData: unknown,
): Promise<SiteGame> {
  const loaded = await loadGame(game.file, game.exportName);
  const about = describeGame(loaded, setupData);
  const found = board && (await findBoard(board, loaded));
  const parts: SiteGame['parts'] = { game: loaded, board: found };
  for (const [name, given] of Object.entries(others)) {
    if (!given) continue;
    parts[name as Part] = { file: findFile(given.file), exportName: given.exportName ?? 'default' };
  }
  return {
    game: loaded.game,
    about: parts.bot ? { ...about, botLevels: undefined } : about,
    parts,
    boardEvents: found?.events ?? [],
  };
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

/** Throws a `UsageError` for whatever a site could not be made of. */
export async function readSite(given: SiteArguments = {}): Promise<Site> {
  const config = await readConfig(given);
  const games = await Promise.all(config.games.map((game) => readGame(game, given.setupData)));
  const abouts = games.map(({ about }) => about);
  // Addresses are read without regard to case.
  const names = abouts.map(({ name }) => name.toLowerCase());
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) throw new UsageError(`Two games of the site are named "${twice}".`);
  return {
    name: config.name ?? abouts[0].title,
    description: config.description ?? describeSite(abouts),
    tagline: config.tagline,
    public: config.public && findFolder(config.public),
    games,
  };
}
