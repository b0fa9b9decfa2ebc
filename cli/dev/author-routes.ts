// The workbench's own page, with the secrets and the commands. It is served on loopback only.
import type { IncomingMessage } from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import type { WebSocket } from 'ws';
import { diff } from '../../protocol/delta';
import type { WorkbenchState } from '../../protocol/workbench';
import type { Bundle } from './bundles';
import { parseCommand } from './commands';
import type { Guests } from './guests';
import { page, type Reply, type Routes } from './http';
import { readExport } from './read-export';
import type { Workbench } from './workbench';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

const DONE: Reply = { status: 204, body: '' };

/**
 * Any web page can make a browser call a loopback port. It cannot forge `Origin`, and if it points
 * a name of its own at this machine, that name is in `Host`.
 */
function isOwn({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

export function authorRoutes(
  workbench: Workbench,
  guests: Guests,
  bundle: Bundle,
  viewers: Routes,
): Routes {
  const state = (): WorkbenchState => ({ ...workbench.state(), guestOrigins: guests.origins });

  /** Sends the state, and then each change to it, as deltas. */
  function feed(socket: WebSocket): void {
    let sent: WorkbenchState | undefined;
    function send(): void {
      const delta = diff(sent, (sent = state()));
      if (delta !== undefined) socket.send(JSON.stringify(delta));
    }
    send();
    workbench.on('change', send);
    socket.on('error', () => socket.terminate());
    socket.on('close', () => workbench.off('change', send));
  }

  async function post(request: IncomingMessage, path: string): Promise<Reply | undefined> {
    if (path === '/workbench/open') {
      const name = new URL(request.url!, 'http://localhost').searchParams.get('name') ?? 'The file';
      await workbench.open(readExport(await buffer(request), name), name);
      return DONE;
    }
    if (path !== '/workbench/command') return undefined;
    const command = parseCommand(await text(request));
    if (command.type !== 'admit-guests') await workbench.run(command);
    else await guests.admit().then(() => workbench.emit('change'));
    return DONE;
  }

  // One listener for each open page.
  workbench.setMaxListeners(0);
  return {
    async request(request, path) {
      if (!isOwn(request)) {
        return { status: 403, body: 'The workbench is open only to its own page, at 127.0.0.1.' };
      }
      if (request.method === 'POST') return post(request, path);
      if (path === '/') return page('Tavolo workbench', 'workbench');
      if (path === '/workbench/export') {
        return { as: '.json', body: JSON.stringify(workbench.export()) };
      }
      const body = bundle.files.get(path);
      return body ? { as: path, body } : viewers.request(request, path);
    },
    socket(request, path) {
      if (!isOwn(request)) return undefined;
      return path === '/workbench/state' ? feed : viewers.socket(request, path);
    },
  };
}
