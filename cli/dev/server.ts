// Puts the workbench together: its servers, its host, and the watch on the author's files.
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { findFile } from '../author/bundle';
import { requireFreePort } from '../serve/addresses';
import { ALL_INTERFACES, LOOPBACK } from '../serve/options';
import { UsageError } from '../usage';
import { authorRoutes } from './author-routes';
import { bundleWorkbench } from './bundles';
import { Guests } from './guests';
import { listen } from './http';
import type { DevOptions } from './options';
import { readExport } from './read-export';
import { viewerRoutes } from './viewer-routes';
import { watchSources } from './watch';
import { Workbench, type Opening } from './workbench';

export interface DevServer {
  url: string;
  workbench: Workbench;
  guests: Guests;
  stop(): Promise<void>;
}

/** A file that is broken can be mended while the workbench waits. One that is misnamed cannot. */
function checkPaths({ sources: { file, board }, publicFolder }: DevOptions): void {
  findFile(file);
  if (board !== undefined) findFile(board);
  if (
    publicFolder === undefined ||
    statSync(publicFolder, { throwIfNoEntry: false })?.isDirectory()
  )
    return;
  throw new UsageError(`There is no folder ${publicFolder}.`);
}

function openingOf({ open, setup }: DevOptions): Opening {
  if (open === undefined) return { setup };
  return { exported: readExport(readFileSync(findFile(open)), open), name: open };
}

/** Resolves once the author's files have been tried, whether or not they work. */
export async function startDevServer(options: DevOptions): Promise<DevServer> {
  checkPaths(options);
  const opening = openingOf(options);
  await requireFreePort(LOOPBACK, options.port);
  const bundle = await bundleWorkbench();

  const workbench = new Workbench(options.sources, opening);
  const viewers = viewerRoutes(workbench, options.publicFolder);
  const guests = new Guests(viewers, options.host ?? ALL_INTERFACES, options.guestPort);
  if (options.host !== undefined) await guests.admit();

  const tried = once(workbench, 'reload');
  const stopWatching = await watchSources(options.sources, () => workbench.reload());
  await tried;
  async function stopWorkbench(): Promise<void> {
    await Promise.all([stopWatching(), guests.close()]);
    await workbench.stop();
  }
  const { game, problem } = workbench.state();
  if (game && 'exported' in opening && opening.exported.game !== game.name) {
    await stopWorkbench();
    throw new UsageError(problem);
  }

  const routes = authorRoutes(workbench, guests, bundle, viewers);
  const server = await listen(routes, LOOPBACK, options.port);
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
