// The host's HTTP entry: the match socket, the routes under /api and of extensions, CORS, the secrets
// that routes ask for, and refusals as responses.

import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { cors } from 'hono/cors';
import { timingSafeEqual } from 'hono/utils/buffer';
import { CODE_HEADER, PROBLEM_HEADER, type RefusalCode } from '../../../protocol/refusals';
import { readOpenTables } from '../directory';
import type { Extension, HostApi } from '../extension';
import { toRefusalInfo } from '../log';
import { rejectUpgrade } from '../match/runtime/connection';
import { matchStub } from '../match/runtime/stub';
import { allowsOrigin } from '../origins';
import { chargeLongRead, chargeRequest } from '../quota';
import { HOUR, MINUTE } from '../rates';
import { Refused, type RefusalInfo } from '../refused';
import { isPossibleID } from '../secrets';
import type { Settings } from '../settings';
import { discardUnreadBody, limitBody, readBody, type HttpEnv } from './body';
import { lobby, matchOf, parseClaim } from './lobby';

/** The HTTP status of each refusal. Any other has status 400. */
const STATUSES: Partial<Record<RefusalCode, number>> = {
  'bad-credentials': 403,
  'bad-secret': 403,
  'create-refused': 403,
  'join-refused': 403,
  'name-required': 403,
  'origin-not-allowed': 403,
  'route-not-found': 404,
  'game-not-found': 404,
  'match-not-found': 404,
  'seat-not-found': 404,
  'club-not-found': 404,
  'club-locked': 403,
  'organiser-only': 403,
  'club-full': 409,
  'tournament-running': 409,
  'seat-taken': 409,
  'match-full': 409,
  'too-large': 413,
  'too-many-matches': 429,
  'too-many-requests': 429,
  'allowance-spent': 403,
  'game-failed': 500,
  unavailable: 503,
};

const WRONG_METHOD: RefusalInfo = {
  code: 'route-not-found',
  message: 'Method Not Allowed',
  status: 405,
};

export function refusalResponse(refusal: RefusalInfo): Response {
  const { code, message, problem, status, retryAfter = 0 } = refusal;
  const response = new Response(message, {
    status: status ?? STATUSES[code] ?? 400,
    headers: { [CODE_HEADER]: code, 'X-Content-Type-Options': 'nosniff' },
  });
  if (problem) response.headers.set(PROBLEM_HEADER, problem.code);
  const seconds = Math.min(Math.max(Math.ceil(retryAfter), MINUTE), HOUR);
  if (response.status === 429) response.headers.set('Retry-After', `${seconds}`);
  return response;
}

/** Whether a request comes from one of the host's own pages, or from no page at all. */
export function isOwnOrigin({ headers, url }: Request): boolean {
  const origin = headers.get('Origin');
  return origin === null || origin.replace(/^https?:\/\//, '') === new URL(url).host;
}

/** CORS does not apply to WebSockets, so the host checks the page's origin itself. */
export async function checkOrigin(request: Request, settings: Settings): Promise<void> {
  const origin = request.headers.get('Origin')!;
  if (isOwnOrigin(request) || (await allowsOrigin(settings.origins, origin))) return;
  throw new Refused('origin-not-allowed', `Pages on ${origin} may not use this host`);
}

export const CORS: Parameters<typeof cors>[0] = {
  origin: async (origin, { env }) => ((await allowsOrigin(env.origins, origin)) ? origin : null),
  allowMethods: ['GET', 'POST'],
  maxAge: 7200,
};

/** As on the stock server: if `API_SECRET` is set, a request must have it in `api-secret`. */
const requireApiSecret: MiddlewareHandler<HttpEnv> = async ({ req, env }, next) => {
  const secret = env.env.API_SECRET;
  if (secret && !(await timingSafeEqual(secret, req.header('api-secret') ?? ''))) {
    throw new Refused('bad-secret', 'Invalid API secret');
  }
  return next();
};

/** Without `TAVOLO_OWNER_SECRET`, the route is not found. */
const requireOwner: MiddlewareHandler<HttpEnv> = async (c, next) => {
  const secret = c.env.env.TAVOLO_OWNER_SECRET;
  if (!secret) return c.notFound();
  if (await timingSafeEqual(`Bearer ${secret}`, c.req.header('Authorization') ?? '')) return next();
  throw new Refused('bad-secret', 'Invalid owner secret');
};

const chargeAddress: MiddlewareHandler<HttpEnv> = (c, next) => {
  chargeRequest(c.req.raw, c.env.limits);
  return next();
};

/** The host's own routes. */
const app = new Hono<HttpEnv>({ strict: false });

app.get('/api/matches/:id/socket', async (c) => {
  if (c.req.header('Upgrade')?.toLowerCase() !== 'websocket') {
    throw new Refused('malformed', 'This path takes a WebSocket', { status: 426 });
  }
  try {
    chargeRequest(c.req.raw, c.env.limits);
    await checkOrigin(c.req.raw, c.env);
    return await matchOf(c).fetch(c.req.raw);
  } catch (error) {
    return rejectUpgrade(toRefusalInfo(error, 'connect', c.req.param('id')));
  }
});

app.use(cors({ ...CORS, exposeHeaders: [CODE_HEADER, 'Retry-After'] }));
app.use(chargeAddress);

// For all methods, so that without the secret even a 405 does not show that the route is there.
app.all('/api/owner/matches/:id', requireOwner, async (c) => {
  if (c.req.method === 'GET') return matchOf(c).export();
  if (c.req.method !== 'DELETE') return refusalResponse(WRONG_METHOD);
  await matchOf(c).delete();
  return c.json({});
});

app.all('/api/owner/import', requireOwner, async (c) => {
  if (c.req.method !== 'PUT') return refusalResponse(WRONG_METHOD);
  // In the query, where an id such as `..` arrives as it is.
  const matchID = c.req.query('id') ?? '';
  if (isPossibleID(matchID, c.env)) {
    return c.json(await matchStub(c.env, matchID).import(await c.req.text()));
  }
  const rule =
    'An id has 1 to 128 characters and no slash. One of 16 letters and digits needs the uuid option';
  throw new Refused('malformed', rule);
});

app.use(requireApiSecret);

app.route('/games', lobby);

app.get('/api/tables', async (c) => {
  const { json } = await readOpenTables(c.req.raw, c.env);
  return c.body(json, 200, { 'Content-Type': 'application/json' });
});

app.get('/api/matches/:id', async (c) => Response.json(await matchOf(c).table()));

app.get('/api/matches/:id/record', (c) => {
  chargeLongRead(c.req.raw, c.env.limits);
  return matchOf(c).record();
});

app.post('/api/matches/:id/record', limitBody, async (c) => {
  return matchOf(c).record(await parseClaim(c, await readBody(c)));
});

// As on the stock server, a path that exists under another method is a 405.
function notFound({ req }: Context<HttpEnv>): Response {
  const otherMethods = req.method === 'GET' ? ['POST'] : ['GET', 'POST'];
  const routed = otherMethods.some((method) =>
    app.router.match(method, req.path)[0].some(([[, found]]) => found.method === method),
  );
  return refusalResponse(routed ? WRONG_METHOD : { code: 'route-not-found', message: 'Not Found' });
}

/** The extensions' routes come first, so that the host's CORS and secrets do not apply to them. */
export function createRouter(extensions: readonly Extension[], host: HostApi): Hono<HttpEnv> {
  const router = new Hono<HttpEnv>({ strict: false }).use(discardUnreadBody);
  for (const [path, handle] of extensions.flatMap(({ routes = {} }) => Object.entries(routes))) {
    router.all(`${path}/*`, chargeAddress, limitBody, (c) => handle(c.req.raw, c.env.env, host));
  }
  return router
    .route('/', app)
    .notFound(notFound)
    .onError((error, { req }) => refusalResponse(toRefusalInfo(error, 'request', req.param('id'))));
}
