// The extension for devices and push: a browser keeps its seats through a cookie, and is told of
// their news. Here are its routes. They act on that cookie, so unlike the host's routes they serve
// only the site's own pages, whatever origins the host allows.

import { Hono, type Context, type MiddlewareHandler } from 'hono';
import * as v from 'valibot';
import type { DeviceClub, DeviceMatch } from '../../../protocol/device';
import { DEFAULT_LIMITS } from '../../../protocol/limits';
import { subscriberSchema } from '../../../protocol/push';
import type { Extension, HostApi } from '../../host';
import { isOwnOrigin, refusalResponse } from '../../host/http/router';
import { parseJson, validate } from '../../host/input';
import { toRefusalInfo } from '../../host/log';
import { claimOf } from '../../host/match/runtime/admission';
import { Refused } from '../../host/refused';
import type { Stub } from '../../host/rpc';
import { allowsEndpoint } from '../push/services';
import { deriveKeys, readSecret, seal, unseal, writeSecret } from './cookie';
import type { MatchWithLinks } from './links';
import { deviceStub, type DeviceEnv, type DeviceObject } from './object';
import { DeviceReporter } from './reporter';

const PATH = '/api/device';

export const devices: Extension<DeviceEnv, DeviceReporter> = {
  name: 'devices',
  routes: { [PATH]: (request, env, host) => routes.fetch(request, { ...env, host }) },
  attach: (match: MatchWithLinks, env) => new DeviceReporter(match, env),
  calls: ['linkDevice', 'findDevice'],
};

type RouteEnv = { Bindings: DeviceEnv & { host: HostApi } };

const matchOf = ({ env, req }: Context<RouteEnv>) => env.host.call(env, devices, req.param('id')!);

/** The browser that made a request, whose cookie is renewed. Nothing without one, or the binding. */
export async function callerOf<Env extends RouteEnv>(c: Context<Env>) {
  const secret = readSecret(c);
  if (secret === undefined || !c.env.DEVICES) return undefined;
  writeSecret(c, secret);
  const keys = await deriveKeys(secret);
  return { ...keys, device: deviceStub(c.env.DEVICES, keys.deviceID) };
}

/** Browsers send `Sec-Fetch-Site` only over https. Over plain http, `Origin` has to do. */
export const ownPagesOnly: MiddlewareHandler = async (c, next) => {
  const site = c.req.header('Sec-Fetch-Site');
  if (site === undefined ? isOwnOrigin(c.req.raw) : site === 'same-origin') return next();
  throw new Refused('origin-not-allowed', "Only this site's own pages may use this route");
};

export const privateReply: MiddlewareHandler = async (c, next) => {
  await next();
  c.header('Cache-Control', 'no-store');
  c.header('Cross-Origin-Resource-Policy', 'same-origin');
  c.header('X-Content-Type-Options', 'nosniff');
};

const routes = new Hono<RouteEnv>({ strict: false }).basePath(PATH);

routes.use(privateReply, ownPagesOnly);

routes.get('/matches', async (c) => {
  const caller = await callerOf(c);
  if (!caller) return c.json({ matches: [], clubs: [] });
  const held = await caller.device.holdings().catch(async (error: unknown) => {
    // During a deploy, an older device has no such method.
    if (!(error instanceof TypeError)) throw error;
    return { reports: await caller.device.list(), clubs: [] };
  });
  const matches = held.reports.map(
    async ({ summary, sealedCredentials }): Promise<DeviceMatch> => ({
      summary,
      credentials: await unseal(caller, sealedCredentials),
    }),
  );
  const clubs = held.clubs.map(async ({ clubID, name, sealedKey }): Promise<DeviceClub> => ({
    clubID,
    name,
    key: await unseal(caller, sealedKey),
  }));
  return c.json({ matches: await Promise.all(matches), clubs: await Promise.all(clubs) });
});

const seatSchema = v.object({
  playerID: v.string(),
  credentials: v.pipe(v.string(), v.maxLength(200)),
});

// Without a cookie this only sets one, and the page asks again. A seat is thus never linked to a
// cookie that was lost with its reply, or that the browser refuses.
routes.post('/seats/:id', async (c) => {
  const body = parseJson(await c.req.text(), DEFAULT_LIMITS);
  const { playerID, credentials } = validate(seatSchema, body, 'malformed', 'body');
  const match = matchOf(c);
  const caller = await callerOf(c);
  if (!caller && c.env.DEVICES) {
    writeSecret(c);
    return c.json({ newCookie: true });
  }
  const claim = await claimOf(playerID, credentials);
  const link = caller && {
    deviceID: caller.deviceID,
    sealedCredentials: await seal(caller, credentials),
  };
  return c.json(await match.linkDevice(claim, link));
});

// This asks the match, not the device, whose list may still hold a seat that has been left.
routes.get('/seats/:id', async (c) => {
  const match = matchOf(c);
  const caller = await callerOf(c);
  const link = caller && (await match.findDevice(caller.deviceID));
  if (!link) return c.json({});
  const credentials = await unseal(caller, link.sealedCredentials);
  return c.json({ seat: { playerID: link.seat, credentials } });
});

routes.post('/clubs/:id/forget', async (c) => {
  const caller = await callerOf(c);
  await caller?.device.setClub(c.req.param('id'));
  return c.json({});
});

routes.post('/matches/:id/forget', async (c) => {
  const caller = await callerOf(c);
  await caller?.device.remove(c.req.param('id'));
  return c.json({});
});

/** The object of the browser that made a request. One without a cookie is given a new one. */
async function deviceOf(c: Context<RouteEnv>): Promise<Stub<DeviceObject>> {
  if (!c.env.DEVICES) throw new Refused('unavailable', 'Notifications need the DEVICES binding');
  const { deviceID } = await deriveKeys(writeSecret(c, readSecret(c)));
  return deviceStub(c.env.DEVICES, deviceID);
}

function parseSubscriber(text: string, env: DeviceEnv): v.InferOutput<typeof subscriberSchema> {
  const result = v.safeParse(subscriberSchema, parseJson(text, DEFAULT_LIMITS));
  if (!result.success) {
    const [issue] = result.issues;
    const fault = issue.input === undefined ? 'is required' : issue.message;
    throw new Refused('malformed', `${v.getDotPath(issue) ?? 'The body'} ${fault}`);
  }
  if (allowsEndpoint(env, result.output.endpoint)) return result.output;
  throw new Refused('malformed', 'endpoint is not at a push service in TAVOLO_PUSH_SERVICES');
}

routes.post('/push/key', async (c) => c.json(await (await deviceOf(c)).pushKey()));

routes.post('/push/subscribe', async (c) => {
  const subscriber = parseSubscriber(await c.req.text(), c.env);
  // Push services take only an https contact, and a proxy in front may have dropped the "s".
  const site = `https://${new URL(c.req.url).host}`;
  return c.json(await (await deviceOf(c)).subscribe({ ...subscriber, site }));
});

routes.post('/push/unsubscribe', async (c) => {
  await (await deviceOf(c)).unsubscribe();
  return c.json({});
});

routes.onError((error) => refusalResponse(toRefusalInfo(error, 'device')));
