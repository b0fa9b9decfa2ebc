// Puts the workbench together: its servers, its host, and the watch on the author's files.
import { mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { findFile } from '../author/bundle';
import { requireFreePort } from '../serve/addresses';
import { ALL_INTERFACES, LOOPBACK } from '../serve/options';
import { CONFIG_FILE, readConfig, type SiteArguments } from '../site/config';
import { findFolder } from '../site/read';
import { UsageError } from '../usage';
import { buildWorkbenchPage, removeFolder } from './build';
import { Builder } from './builder';
import { Guests, listen } from './listen';
import type { DevOptions } from './options';
import { readOpened } from '../author/match-files';
import { authorRoutes, viewerRoutes } from './routes';
import { watchSources } from './watch';
import { Workbench, type Opening } from './workbench';

export interface DevServer {
  url: string;
  workbench: Workbench;
  guests: Guests;
  stop(): Promise<void>;
}

/** A file that is broken can be mended while the workbench waits. One that is misnamed cannot. */
async function findSources(sources: SiteArguments): Promise<string[]> {
  if (sources.public !== undefined) findFolder(sources.public);
  const { file, board = file } = sources;
  if (file !== undefined) return [findFile(file), findFile(board!.replace(/#[\w$]+$/, ''))];
  await readConfig({ board });
  return [resolve(CONFIG_FILE)];
}

function openingOf({ open, setup }: DevOptions): Opening {
  if (open === undefined) return { setup };
  const file = readOpened(readFileSync(findFile(open)), open);
  return 'G' in file ? { setup, position: file } : { exported: file, name: open };
}

/** Resolves once the author's files have been tried, whether or not they work. */
export async function startDevServer(options: DevOptions): Promise<DevServer> {
  const sources = { ...options.sources, setupData: options.setup.setupData };
  const named = await findSources(sources);
  const opening = openingOf(options);
  if ('exported' in opening && sources.file === undefined) sources.game ??= opening.exported.game;
  if ('exported' in opening) sources.setupData = opening.exported.setupData;
  await requireFreePort(LOOPBACK, options.port);

  const workbench = new Workbench(sources.file ?? CONFIG_FILE, opening);
  const viewers = viewerRoutes(workbench);
  const guests = new Guests(viewers, options.host ?? ALL_INTERFACES, options.guestPort);
  if (options.host !== undefined) await guests.admit();

  const builds = realpathSync(mkdtempSync(join(tmpdir(), 'tavolo-dev-')));
  const builder = new Builder();
  function removeBuilds(): void {
    builder.stop();
    removeFolder(builds);
  }
  process.on('exit', removeBuilds);
  const page = await buildWorkbenchPage();
  const stopWatching = await watchSources(named.map(dirname), async () => {
    const build = await workbench.reload(builder.build(sources, builds));
    return build && [...named, ...build.sources];
  });
  async function stopWorkbench(): Promise<void> {
    await Promise.all([stopWatching(), guests.close()]);
    await workbench.stop();
    process.off('exit', removeBuilds);
    removeBuilds();
  }
  const { game, problem } = workbench.state();
  if (game && 'exported' in opening && opening.exported.game !== game.name) {
    await stopWorkbench();
    throw new UsageError(problem);
  }

  const server = await listen(authorRoutes(workbench, guests, page), LOOPBACK, options.port);
  return {
    url: `http://${LOOPBACK}:${server.port}`,
    workbench,
    guests,
    async stop() {
      await server.close();
      await stopWorkbench();
    },
  };
}
