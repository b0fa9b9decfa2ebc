// `npm run bench -- pages`: the site on a slow phone, and an author's. docs/internals/figures.md
// explains the figures.

import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { ROOT } from '../../../cli/dist';
import { spawnServer, withTemporaryFolder } from '../../harness/process';
import { reportFrames } from './frames';
import { reportLoads, type Visit } from './loads';
import { launchBrowser } from './phone';

export interface PagesOptions {
  /** Another checkout, already built. */
  against?: string;
  runs?: string;
  /** Measures only the rows whose names match. */
  only?: string;
}

const AUTHORS_GAME = [
  join(ROOT, 'test/author/cards/game.ts'),
  '--board',
  join(ROOT, 'test/author/cards/Board.tsx'),
];

const home = { name: 'Home', to: '/', control: '.tile button' };
const invitation = (name: string, invitedTo: string): Visit => ({
  name,
  to: { invitedTo },
  control: 'form:has([name=seat])',
});
const againstBot = (name: string, game: string, control: string): Visit => ({
  name,
  to: `/play/${game}?mode=bot&level=1`,
  control,
});
const ringoBot = againstBot('Ringo against a bot', 'ringo', '.ringo-board');

const OWN_VISITS: Visit[] = [
  home,
  invitation('An invitation to Ringo', 'ringo'),
  invitation('An invitation to Carrom', 'carrom'),
  ringoBot,
  againstBot('Carrom against a bot', 'carrom', '.carrom'),
  { ...ringoBot, name: 'From home to a bot', after: 'reading the home page' },
  { ...home, name: 'Home, returning', after: 'an earlier visit' },
  { ...ringoBot, name: 'A bot, returning', after: 'an earlier visit' },
];

const AUTHORS_VISITS: Visit[] = [
  { ...home, name: 'Author’s home' },
  invitation('Author’s invitation', 'high-card'),
  againstBot('Author’s bot', 'high-card', '.bgio-client button'),
];

const commandOf = (checkout: string): string => resolve(checkout, 'dist/command/tavolo.js');

/** Serves each checkout's own site or, with `isAuthors`, what it builds of an author's game. */
function withServers(
  checkouts: string[],
  isAuthors: boolean,
  use: (urls: string[]) => Promise<void>,
): Promise<void> {
  return withTemporaryFolder(async (folder) => {
    const servers = await Promise.all(
      checkouts.map((checkout, index) => {
        const [site, data] = ['site', 'data'].map((name) => join(folder, name + index));
        if (isAuthors)
          execFileSync(process.execPath, [
            commandOf(checkout),
            'build',
            ...AUTHORS_GAME,
            '--out',
            site,
          ]);
        const args = ['serve', ...(isAuthors ? [site] : []), '--port', '0', '--data', data];
        return spawnServer(process.execPath, [commandOf(checkout), ...args], { cwd: checkout });
      }),
    );
    await use(servers.map(({ url }) => url)).finally(() =>
      Promise.all(servers.map((server) => server.kill())),
    );
  });
}

export async function benchPages({
  against,
  runs: given = '5',
  only = '',
}: PagesOptions): Promise<void> {
  const runs = Number(given);
  const checkouts = against === undefined ? [ROOT] : [ROOT, against];
  const beside = against === undefined ? '' : ', this checkout / the other';
  const isWanted = ({ name }: { name: string }): boolean => new RegExp(only, 'i').test(name);
  await using browser = await launchBrowser();
  for (const [title, all] of [
    ['Tavolo', OWN_VISITS],
    ['An author’s site', AUTHORS_VISITS],
  ] as const) {
    const visits = all.filter(isWanted);
    if (visits.length === 0) continue;
    await withServers(checkouts, all === AUTHORS_VISITS, (servers) =>
      reportLoads(`${title}: medians of ${runs}${beside}`, visits, { browser, servers, runs }),
    );
  }
  if (isWanted({ name: 'Frames' }))
    await withServers([ROOT], false, ([server]) => reportFrames(browser, server, runs));
}
