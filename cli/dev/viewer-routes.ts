// All that a phone can reach: the page of the seat whose key it has, and that seat's socket.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ViewerConfig, ViewerStatus } from '../../protocol/workbench';
import { ROOT } from '../dist';
import { page, type Reply, type Routes } from './http';
import type { Workbench } from './workbench';

const VIEW_PATH = /^\/view\/([\da-f]{24})(\/status)?$/;
const SOCKET_PATH = /^\/api\/matches\/(\w+)\/socket$/;
const PANEL_STYLES = '/client/workbench/viewer/panel.css';

/** No part of the path may start with a dot, which keeps it inside the folder and off hidden files. */
async function publicFile(folder: string, path: string): Promise<Reply | undefined> {
  try {
    const name = decodeURIComponent(path);
    if (/[\\/]\./.test(name) || !name.startsWith('/')) return undefined;
    return { as: name, body: await readFile(join(folder, name)) };
  } catch {
    return undefined;
  }
}

export function viewerRoutes(workbench: Workbench, publicFolder: string | undefined): Routes {
  const { runner, network } = workbench;

  function view(key: string, wantsStatus: boolean, isPanel: boolean): Reply {
    const viewer = workbench.viewerWith(key);
    if (viewer === undefined) {
      return { status: 404, body: 'This link has no seat now. Get a new one from the workbench.' };
    }
    const status: ViewerStatus = { version: runner.version, dropped: network.isDropped(viewer) };
    if (wantsStatus) return { as: '.json', body: JSON.stringify(status) };
    const playerID = viewer === 'spectator' ? undefined : viewer;
    const config: ViewerConfig = { ...status, playerID, key };
    const head = `<script type="application/json" id="viewer">${JSON.stringify(config)}</script>\n`;
    const styles = isPanel ? PANEL_STYLES : undefined;
    return page(playerID ? `Seat ${playerID}` : 'Spectator', 'viewer', { head, styles });
  }

  return {
    async request({ url = '' }, path) {
      const [, key, status] = VIEW_PATH.exec(path) ?? [];
      if (key) return view(key, status !== undefined, url.endsWith('?panel'));
      if (path === PANEL_STYLES) return publicFile(ROOT, path);
      const body = runner.running?.build.viewer.files.get(path);
      if (body) return { as: path, body };
      if (publicFolder === undefined) return undefined;
      // A built board's page is at the root, so a relative address means the same as a rooted one.
      const relative = /^\/view(\/.*)/.exec(path)?.[1];
      return (await publicFile(publicFolder, path)) ?? publicFile(publicFolder, relative ?? '');
    },
    socket(_request, path) {
      const viewer = workbench.viewerWith(SOCKET_PATH.exec(path)?.[1] ?? '');
      if (viewer === undefined) return undefined;
      return (socket) => network.relay(socket, viewer, runner.running?.link.viewerUrl);
    },
  };
}
