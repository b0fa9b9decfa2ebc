// The routes of the workbench's two servers. The author's, on loopback, has the secrets and the
// commands. The viewers' routes are all that a phone can reach.
import { upgradeWebSocket } from '@hono/node-server';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { proxy } from 'hono/proxy';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import * as v from 'valibot';
import type { WebSocket } from 'ws';
import { diff } from '../../protocol/delta';
import { socketPath } from '../../protocol/frames';
import {
  commandSchema,
  pageFaultSchema,
  type ViewerID,
  type ViewerStatus,
  type WorkbenchState,
} from '../../protocol/workbench';
import type { Files } from '../site/static-files';
import { UsageError } from '../usage';
import { VIEWER_PAGE } from './build';
import type { Guests } from './listen';
import { describeIssue, readOpened } from '../author/match-files';
import type { Workbench } from './workbench';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

const limitBody = bodyLimit({ maxSize: 100_000 });

type ViewerRoutes = Hono<{ Variables: { viewer: ViewerID } }>;

function answerError(error: Error, c: Context): Response {
  if (error instanceof UsageError) return c.text(error.message, 400);
  if (error instanceof HTTPException) return error.getResponse();
  console.error(error);
  return c.text('The workbench could not do that. Its terminal says why.', 500);
}

async function readBody<Body>(c: Context, schema: v.GenericSchema<unknown, Body>): Promise<Body> {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), await c.req.text());
  if (result.success) return result.output;
  throw new UsageError(`In the request, ${describeIssue(result.issues[0])}.`);
}

function acceptSocket(accept: (socket: WebSocket, c: Context) => void): MiddlewareHandler {
  return upgradeWebSocket((c) => ({ onOpen: (_, { raw }) => accept(raw as WebSocket, c) }));
}

/** The page and the socket of the viewer whose key is in the path, and the built site's files. */
export function viewerRoutes(workbench: Workbench): ViewerRoutes {
  const { runner, network } = workbench;
  const app: ViewerRoutes = new Hono();

  /** No header of a request is passed on: Miniflare would believe it. */
  const askSite = (path: string, init?: RequestInit): Promise<Response> =>
    proxy(runner.require().host.url + path, init);

  function statusOf(viewer: ViewerID): ViewerStatus {
    const playerID = viewer === 'spectator' ? undefined : viewer;
    const key = workbench.keyOf(viewer);
    return { key, playerID, version: runner.version, dropped: network.isDropped(viewer) };
  }

  app.on('ALL', ['/view/:key/*', '/api/matches/:key/*'], async (c, next) => {
    const viewer = workbench.viewerWith(c.req.param('key')!);
    if (viewer === undefined) {
      return c.text('This link has no seat now. Get a new one from the workbench.', 404);
    }
    c.set('viewer', viewer);
    await next();
    return c.header('Cache-Control', 'no-store');
  });

  app.get('/view/:key', async (c) => {
    const status = JSON.stringify(statusOf(c.var.viewer));
    const page = await askSite(VIEWER_PAGE);
    // The site's pages may not be framed. Its policy is otherwise left as it is.
    const policy = page.headers.get('Content-Security-Policy')!;
    const headers = {
      ...Object.fromEntries(page.headers),
      'content-security-policy': policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'"),
    };
    const data = `<script type="application/json" id="viewer">${status}</script>`;
    return c.body((await page.text()).replace('</head>', `${data}</head>`), 200, headers);
  });

  app.get('/view/:key/status', (c) => c.json(statusOf(c.var.viewer)));

  app.post('/view/:key/fault', limitBody, async (c) => {
    workbench.addPageFault(c.var.viewer, await readBody(c, pageFaultSchema));
    return c.body(null, 204);
  });

  app.get(
    '/api/matches/:key/socket',
    acceptSocket((socket, c) => {
      const { host, link } = runner.require();
      network.relay(socket, c.var.viewer, host.url + socketPath(link.matchID));
    }),
  );

  app.on(['GET', 'POST'], '/api/matches/:key/:part{record}?', limitBody, async (c) => {
    const { method } = c.req;
    const path = `/api/matches/${runner.require().link.matchID}/${c.req.param('part') ?? ''}`;
    const body = method === 'POST' ? await c.req.text() : undefined;
    return askSite(path, { method, body, headers: { 'Content-Type': 'application/json' } });
  });

  app.get('*', (c, next) => {
    const isServed = runner.running?.build.paths.has(c.req.path);
    return isServed ? askSite(new URL(c.req.url).pathname) : next();
  });
  return app.onError(answerError);
}

/** `page` is the workbench's own page. */
export function authorRoutes(workbench: Workbench, guests: Guests, page: Files): Hono {
  const app = new Hono();

  /** Sends the state, and then each change to it, as deltas. */
  function feed(socket: WebSocket): void {
    let sent: WorkbenchState | undefined;
    function send(): void {
      const delta = diff(sent, (sent = { ...workbench.state(), guestOrigins: guests.origins }));
      if (delta !== undefined) socket.send(JSON.stringify(delta));
    }
    send();
    workbench.on('change', send);
    socket.on('close', () => workbench.off('change', send));
  }

  // Any web page can make a browser call a loopback port. It cannot forge `Origin`, and if it points
  // a name of its own at this machine, that name is in `Host`.
  app.use(async (c, next) => {
    const { host = '', origin = `http://${host}` } = c.req.header();
    if (LOOPBACK_HOST.test(host) && origin === `http://${host}`) return next();
    return c.text('The workbench is open only to its own page, at 127.0.0.1.', 403);
  });

  app.route('/', viewerRoutes(workbench));

  // No other page may frame what follows, or load it as a script.
  app.use(secureHeaders());

  app.get('/workbench/state', acceptSocket(feed));

  app.get('/workbench/export', (c) =>
    c.json(workbench.export(), 200, { 'Cache-Control': 'no-store' }),
  );

  app.post('/workbench/open', async (c) => {
    const name = c.req.query('name') ?? 'The file';
    await workbench.open({ name, file: readOpened(await c.req.bytes(), name) });
    return c.body(null, 204);
  });

  app.post('/workbench/command', async (c) => {
    const command = await readBody(c, commandSchema);
    if (command.type !== 'admit-guests') await workbench.run(command);
    else await guests.admit().then(() => workbench.emit('change'));
    return c.body(null, 204);
  });

  for (const [name, body] of page) {
    const headers = { 'Content-Type': getMimeType(name)! };
    app.get(name === 'index.html' ? '/' : `/${name}`, () => new Response(body, { headers }));
  }
  return app.onError(answerError);
}
