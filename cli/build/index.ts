// `tavolo build`: writes a site, to serve or to deploy.

import { dirname, join, relative, resolve, sep } from 'node:path';
import type { InlineConfig } from 'vite';
import { openEvents, withBoardEvents } from '../../games/events';
import { PUBLIC_FOLDER, WORKER_FILE } from '../dist';
import { buildSite } from '../site/build';
import { codeSplitting } from '../site/chunks';
import { SITE_FLAGS } from '../site/config';
import { offline } from '../site/offline';
import { readSite, type Site, type SiteGame } from '../site/read';
import { readFolder, type Files } from '../site/static-files';
import { tempFolder } from '../temp-folder';
import { parseFlags, shellWord, UsageError } from '../usage';
import { writeSite } from './folder';

const HELP = `Usage: tavolo build [file] [options]

Writes the site that tavolo.config.ts describes, or one for the game that [file] exports.

  --board <file>      With [file], a board on boardgame.io's board props (default: a generic one)
  --styles <file>     A style sheet for it; may be repeated (default: those of the project's app)
  --wrapper <file>    A component that puts providers round it
  --out <folder>      Where to write the site (default: site)
  --public <folder>   Files to serve as they are, such as pictures and the site's icons
  --game <name>       Only this game, of several`;

const FLAGS = { ...SITE_FLAGS, out: { type: 'string', default: 'site' } } as const;

function contains(folder: string, path: string): boolean {
  return `${resolve(path)}${sep}`.startsWith(join(resolve(folder), sep));
}

function notesOn({ game, about, board }: SiteGame): string[] {
  const open = openEvents(withBoardEvents(game, board?.events ?? []));
  const closed =
    game.events?.endTurn === false
      ? ''
      : " To let them end their turn, give the game table: { plainEvents: ['endTurn'] }";
  const styles = board?.styles.map((style) =>
    style.startsWith('https:') ? style : relative('.', style),
  );
  return [
    ...(board?.react ? ["Its board runs on the project's React."] : []),
    ...(styles?.length ? [`Its board has the styles of ${styles.join(', ')}.`] : []),
    ...(about.botLevels?.length === 0 ? ['It has no bots: they need ai.enumerate.'] : []),
    ...(about.hasSpectators
      ? []
      : ['It has no spectators: its playerView throws for playerID null.']),
    open.length > 0
      ? `Players may send ${open.join(', ')}.`
      : `Players may send no event.${closed}`,
  ];
}

function report({ name, games }: Site, folder: string): string {
  const path = relative('.', folder) || '.';
  const quoted = shellWord(path);
  return [
    `Wrote ${name} to ${path}`,
    ...games.flatMap((game) =>
      games.length > 1 ? `${game.about.title}: ${notesOn(game).join(' ')}` : notesOn(game),
    ),
    '',
    `  Play it:     npx tavolo serve ${quoted}`,
    `  Dry run:     cd ${quoted} && npx wrangler deploy --dry-run`,
    `  Publish it:  cd ${quoted} && npx wrangler deploy`,
  ].join('\n');
}

/** The site's files, as they are to be in `folder`. They are built apart, so a failure changes nothing. */
async function buildFiles(site: Site, folder: string): Promise<Files> {
  const { path: outDir, remove } = tempFolder();
  const fromWorker = (source: string, map: string): string =>
    relative(dirname(join(folder, WORKER_FILE)), resolve(dirname(map), source));
  const output = { sourcemapExcludeSources: true, sourcemapPathTransform: fromWorker };
  const vite: InlineConfig = {
    plugins: [offline(site)],
    environments: {
      client: { build: { rolldownOptions: { output: { codeSplitting: codeSplitting(site) } } } },
      worker: { build: { rolldownOptions: { output } } },
    },
  };
  try {
    await buildSite(site, { outDir, prerenders: true, vite });
    return readFolder(outDir);
  } finally {
    remove();
  }
}

export async function build(args: string[]): Promise<void> {
  const { flags, operands } = parseFlags(args, HELP, FLAGS, 'allowed');
  const [file, ...others] = operands;
  if (others.length > 0) {
    throw new UsageError('Name one game file. A site of several games needs a tavolo.config.ts.');
  }

  const folder = resolve(flags.out);
  const site = await readSite({ ...flags, file });
  if (site.public !== undefined && contains(site.public, join(folder, PUBLIC_FOLDER))) {
    throw new UsageError(
      'The site would be written among its own public files. Choose another --out.',
    );
  }
  const games = site.games.map(({ about }) => about.name);
  const worker = file === undefined ? site.name : games[0];
  writeSite(folder, { worker, games }, await buildFiles(site, folder));
  console.log(report(site, folder));
}
