// Puts the workbench together: its servers, its host, and the watch on the author's files.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { findFile } from '../author/bundle';
import { requireFreePort } from '../serve/addresses';
import { ALL_INTERFACES, LOOPBACK } from '../serve/options';
import { CONFIG_FILE, readConfig, type SiteArguments } from '../site/config';
import { findFolder } from '../site/read';
import { UsageError } from '../usage';
import { buildWorkbenchPage } from './build';
import { Builder } from './builder';
import { Guests, listen } from './listen';
import type { DevOptions } from './options';
import { readOpened } from '../author/match-files';
import { authorRoutes, viewerRoutes } from './routes';
import { watchSources } from './watch';
import { Workbench } from './workbench';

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

/** Resolves once the author's files have been tried, whether or not they work. */
export async function startDevServer(options: DevOptions): Promise<DevServer> {
  const { open: name, setup } = options;
  const sources = { ...options.sources, setupData: setup.setupData };
  const named = await findSources(sources);
  const opened =
    name === undefined ? name : { name, file: readOpened(readFileSync(findFile(name)), name) };
  const exported = opened && !('G' in opened.file) ? opened.file : undefined;
  if (exported && sources.file === undefined) sources.game ??= exported.game;
  if (exported) sources.setupData = exported.setupData;
  await requireFreePort(LOOPBACK, options.port);

  const workbench = new Workbench(sources.file ?? CONFIG_FILE, setup, opened);
  const viewers = viewerRoutes(workbench);
  const guests = new Guests(viewers, options.host ?? ALL_INTERFACES, options.guestPort);
  if (options.host !== undefined) await guests.admit();

  const builder = new Builder();
  const page = await buildWorkbenchPage();
  const stopWatching = await watchSources(named.map(dirname), async () => {
    const build = await workbench.reload(builder.build(sources));
    return build && [...named, ...build.sources];
  });
  const server = await listen(authorRoutes(workbench, guests, page), LOOPBACK, options.port);
  async function stop(): Promise<void> {
    await Promise.all([server.close(), stopWatching(), guests.close()]);
    await workbench.stop();
    builder.close();
  }
  const { game, problem } = workbench.state();
  if (game && exported && exported.game !== game.name) {
    await stop();
    throw new UsageError(problem);
  }
  return { url: `http://${LOOPBACK}:${server.port}`, workbench, guests, stop };
}
