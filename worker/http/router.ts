import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { CODE_HEADER, type RefusalCode } from '../../protocol/refusals';
import { readBody } from '../input';
import { turnAway } from '../match/runtime/connections';
import { groundsOf, Refused, unwrap, type Grounds } from '../refused';
import { allowsOrigin, type Settings } from '../settings';
import { directoryStub, matchStub } from '../match/runtime/stub';
import { lobby } from './lobby';

/** Any other refusal is a 400. */
const STATUSES: Partial<Record<RefusalCode, number>> = {
  'bad-credentials': 403,
  'name-required': 403,
  'route-not-found': 404,
  'game-not-found': 404,
  'match-not-found': 404,
  'seat-not-found': 404,
  'seat-taken': 409,
  'match-full': 409,
  'too-large': 413,
  'too-many-matches': 429,
  unavailable: 503,
};

function refusal({ code, message, status }: Grounds): Response {
  return new Response(message, {
    status: status ?? STATUSES[code] ?? 400,
    headers: { [CODE_HEADER]: code, 'X-Content-Type-Options': 'nosniff' },
  });
}

/** A browser opens a socket to any origin that a page names, so the host has to check. */
async function openSocket(request: Request, matchID: string, settings: Settings) {
  const origin = request.headers.get('Origin');
  const isOwn = origin === null || origin.replace(/^https?:\/\//, '') === new URL(request.url).host;
  if (!isOwn && !allowsOrigin(settings, origin)) {
    throw new Refused('origin-not-allowed', `Pages on ${origin} may not use this host`);
  }
  return matchStub(settings.env, matchID).fetch(request);
}

const app = new Hono<{ Bindings: Settings }>({ strict: false });

app.get('/api/matches/:id/socket', async ({ req, env }) => {
  if (req.header('Upgrade')?.toLowerCase() !== 'websocket') {
    throw new Refused('malformed', 'This path takes a WebSocket', { status: 426 });
  }
  const matchID = req.param('id');
  // A page cannot read the status of a failed upgrade, so it is told over the socket.
  return openSocket(req.raw, matchID, env).catch((error) =>
    turnAway(groundsOf(error, 'connect', matchID)),
  );
});

app.use(
  cors({
    origin: (origin, { env }) => (allowsOrigin(env, origin) ? origin : null),
    allowMethods: ['GET', 'POST'],
    exposeHeaders: [CODE_HEADER],
    maxAge: 7200,
  }),
);

app.route('/games', lobby);

app.get('/api/tables', async (c) => {
  const tables = await directoryStub(c.env.env).openTables(c.env.limits.listedMatches);
  return c.json({ tables });
});

app.get('/api/matches/:id', async (c) => {
  return Response.json(await unwrap(matchStub(c.env.env, c.req.param('id')).table()));
});

app.get('/api/matches/:id/record', (c) => unwrap(matchStub(c.env.env, c.req.param('id')).record()));

app.notFound(({ req }) => {
  const otherMethod = req.method === 'GET' ? ['POST'] : ['GET', 'POST'];
  const routed = otherMethod.some((method) =>
    app.router.match(method, req.path)[0].some(([[, found]]) => found.method === method),
  );
  const code = 'route-not-found';
  return refusal(
    routed ? { code, message: 'Method Not Allowed', status: 405 } : { code, message: 'Not Found' },
  );
});

app.onError((error, { req }) => refusal(groundsOf(error, 'request', req.param('id'))));

export async function route(request: Request, settings: Settings): Promise<Response> {
  const response = await app.fetch(request, settings);
  // Behind the assets' router, workerd reports a body that was left unread as an uncaught error.
  if (request.body && !request.bodyUsed) await readBody(request, settings.limits).catch(() => {});
  return response;
}
