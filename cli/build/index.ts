// `tavolo build`: writes the site for an author's game. It is Tavolo's own site, bundled from the
// same sources with the lists of games swapped.

import { join, relative, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { openEvents } from '../../games/events';
import type { TableGame } from '../../games/traits';
import { loadGame } from '../author/load';
import { UsageError } from '../usage';
import { describeGame } from './about';
import { findBoard } from './board';
import { bundleWorker } from './bundles';
import { writeSite } from './folder';
import { publicFiles } from './public-files';
import type { SiteSource } from './swaps';
import { PUBLIC_FOLDER } from './wrangler';

const HELP = `Usage: tavolo build <file> [options]

Writes a site for the game that <file> exports.

  --board <file>      A board on boardgame.io's board props (default: a generic one)
  --out <folder>      Where to write the site (default: site)
  --public <folder>   Files to serve as they are, such as pictures and the site's icons
  --game <name>       Which game, if <file> exports several`;

function parseOptions(args: string[]) {
  return parseArgs({
    args,
    allowPositionals: true,
    options: {
      board: { type: 'string' },
      out: { type: 'string', default: 'site' },
      public: { type: 'string' },
      game: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
}

function contains(folder: string, path: string): boolean {
  return `${resolve(path)}${sep}`.startsWith(join(resolve(folder), sep));
}

function describeEvents({ loaded, board }: SiteSource): string {
  const { events, table }: TableGame = loaded.game;
  const open = openEvents({ events, table: { plainEvents: board?.events, ...table } });
  if (open.length > 0) return `Players may send ${open.join(', ')}.`;
  return "Players may send no event. To let them end their turn, give the game table: { plainEvents: ['endTurn'] }";
}

function report(source: SiteSource, folder: string): string {
  const { about } = source;
  const path = relative('.', folder) || '.';
  const quoted = /^[\w./-]+$/.test(path) ? path : JSON.stringify(path);
  return [
    `Wrote ${about.title} to ${path}`,
    ...(about.botLevels.length > 0 ? [] : ['It has no bots: they need ai.enumerate.']),
    describeEvents(source),
    '',
    `  Play it:     npx tavolo serve ${quoted}`,
    `  Dry run:     cd ${quoted} && npx wrangler deploy --dry-run`,
    `  Publish it:  cd ${quoted} && npx wrangler deploy`,
  ].join('\n');
}

export async function build(args: string[]): Promise<void> {
  const { values, positionals } = parseOptions(args);
  if (values.help) return console.log(HELP);
  if (positionals.length !== 1) {
    throw new UsageError('Name one game file, as in: tavolo build game.ts --board Board.tsx');
  }

  const folder = resolve(values.out);
  if (values.public !== undefined && contains(values.public, join(folder, PUBLIC_FOLDER))) {
    throw new UsageError(
      'The site would be written among its own --public files. Choose another --out.',
    );
  }

  const loaded = await loadGame(positionals[0], values.game);
  const board = values.board === undefined ? undefined : await findBoard(values.board, loaded);
  const source = { loaded, board, about: await describeGame(loaded) };

  const [worker, served] = await Promise.all([
    bundleWorker(source, folder),
    publicFiles(source, values.public),
  ]);
  writeSite(folder, source.about, worker, served);
  console.log(report(source, folder));
}
