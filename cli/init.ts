// `tavolo init`: finds a project's games, boards and style sheets, and writes its config.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import JSON5 from 'json5';
import { globSync } from 'tinyglobby';
import { normalizePath } from 'vite';
import type { GameEntry } from '../protocol/site';
import { readApp, sourceReader } from './author/app';
import { loadGame, type LoadedGame } from './author/load';
import { CONFIG_FILE } from './site/config';
import { titleOf } from './site/describe-game';
import { parseFlags, UsageError } from './usage';

const HELP = `Usage: tavolo init

Finds the games, boards and style sheets in this folder, and writes ${CONFIG_FILE} for them.
If the app has providers, it also writes a wrapper with those. It replaces no file.`;

const NOT_SOURCES = [
  '**/{node_modules,dist,build,out,site,public,coverage,test,tests,__tests__,e2e,scripts}/**',
  '**/*.{test,spec,stories,d,config,min}.*',
];

/** A file that starts an app or a server is not run to see whether it has a game. */
const mayBeGame = (code: string): boolean =>
  /\bsetup\b\s*[:(,]/.test(code) &&
  /\b(moves|phases|turn)\s*[:,]/.test(code) &&
  !/boardgame\.io\/server|\bClient\(/.test(code);

const pathOf = (file: string): string =>
  file.startsWith('https:') ? file : `./${normalizePath(relative('.', file))}`;

interface Candidate {
  file: string;
  exportName?: string;
  /** The `numPlayers` that the app gives with it. */
  players?: number;
}

/** The boards that the app gives to boardgame.io, and then files that are named like one. */
async function findBoards(sources: Map<string, string>): Promise<Candidate[]> {
  const given: Candidate[] = [];
  for (const [file, code] of sources) {
    if (!/\bgame\b\s*[:,]/.test(code) || !/boardgame\.io\/react/.test(code)) continue;
    const { imports } = await (await sourceReader(file))(file);
    const players = Number(/\bnumPlayers: (\d+)/.exec(code)?.[1]) || undefined;
    for (const [, local] of code.matchAll(/\bboard: (?:\w+\()?(\w+)/g)) {
      const from = imports.find(({ bindings }) => bindings.has(local));
      if (from?.file)
        given.push({ file: from.file, exportName: from.bindings.get(local), players });
    }
  }
  const named = [...sources].filter(
    ([file, code]) =>
      /board\w*(\/index)?\.\w+$/i.test(file) &&
      /\bmoves\b|BoardProps/.test(code) &&
      /<\/|\/>/.test(code),
  );
  return [
    ...given,
    ...named.map(([file]) => ({ file })).toSorted((a, b) => a.file.length - b.file.length),
  ];
}

/** How many folders, from the top, two files have in common. */
function nearness(a: string, b: string): number {
  const folders = normalizePath(b).split('/');
  return [...dirname(normalizePath(a)).split('/'), undefined].findIndex(
    (name, index) => name !== folders[index],
  );
}

async function entryOf(
  { file, game, exportName }: LoadedGame,
  board: Candidate | undefined,
  wrapper: string,
): Promise<GameEntry> {
  const withName = (path: string, name = 'default'): string =>
    pathOf(path) + (name === 'default' ? '' : `#${name}`);
  const entry: GameEntry = { game: withName(file, exportName) };
  if (!board) return entry;
  const app = await readApp(board.file);
  const code = app.wrapper({
    quietOnly: false,
    pathOf: (path) => pathOf(path).replace(/\.[jt]sx?$/, ''),
  });
  if (code && !existsSync(wrapper)) {
    writeFileSync(
      wrapper,
      `// What the app puts round its board. Remove whatever needs the app's server.\n${code}`,
    );
  }
  const hasRange = (game.minPlayers ?? game.maxPlayers) !== undefined;
  return {
    ...entry,
    board: withName(board.file, board.exportName),
    styles: app.styles.map(pathOf),
    wrapper: code && wrapper,
    about: board.players && !hasRange ? { players: [board.players] } : undefined,
  };
}

export async function init(args: string[]): Promise<void> {
  parseFlags(args, HELP, {});
  if (existsSync(CONFIG_FILE))
    throw new UsageError(`There is a ${CONFIG_FILE} already. Edit it, or remove it first.`);

  const files = globSync('**/*.{js,jsx,ts,tsx,mjs}', {
    ignore: NOT_SOURCES,
    absolute: true,
  }).toSorted();
  const sources = new Map(files.map((file) => [file, readFileSync(file, 'utf8')]));
  const games: LoadedGame[] = [];
  for (const file of files.filter((each) => mayBeGame(sources.get(each)!))) {
    try {
      const loaded = await loadGame(relative('.', file));
      const { name } = loaded.game;
      if (games.some(({ game }) => game.name === name))
        throw new UsageError(`Another game is named "${name}".`);
      games.push(loaded);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      if (error.message.includes('exports no game') && !/game|rules/i.test(relative('.', file)))
        continue;
      console.warn(`Left out ${relative('.', file)}: ${error.message}`);
    }
  }
  if (games.length === 0)
    throw new UsageError('Found no game here. Name its file instead: tavolo dev game.ts');

  const boards = await findBoards(sources);
  const entries: GameEntry[] = [];
  for (const loaded of games) {
    const near = ({ file }: Candidate, game = loaded): number => nearness(game.file, file);
    const own = boards.filter((each) => games.every((other) => near(each, other) <= near(each)));
    const [board] = games.length > 1 ? own.toSorted((a, b) => near(b) - near(a)) : own;
    const wrapper = `./tavolo.${games.length > 1 ? `${loaded.game.name}.` : ''}wrapper.tsx`;
    const entry = await entryOf(loaded, board, wrapper);
    entries.push(entry);
    console.log(`${loaded.game.name}: ${entry.game}, with ${entry.board ?? 'the generic board'}`);
  }
  const name = titleOf(games.length > 1 ? basename(resolve()) : games[0].game.name);
  const config = JSON5.stringify({ name, games: entries }, { space: 2 });
  writeFileSync(
    CONFIG_FILE,
    `import { defineSite } from 'tavolo/site';\n\nexport default defineSite(${config});\n`,
  );
  console.log(`Wrote ${CONFIG_FILE}. Try it: npx tavolo dev`);
}
