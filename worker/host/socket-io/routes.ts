// /socket.io, where boardgame.io's own `SocketIO` transport connects.

import { protocol } from 'engine.io-parser';
import { Hono, type Context } from 'hono';
import { cors } from 'hono/cors';
import { discardUnreadBody, limitBody, type HttpEnv } from '../http/body';
import { checkOrigin, CORS, refusalResponse } from '../http/router';
import { addressOf, chargeRequest } from '../quota';
import { toRefusalInfo } from '../log';
import { Refused } from '../refused';
import { sessionsFor } from './extension';
import { logRefusedRequest } from './log';
import { encodePackets, openPacket } from './packets';
import { openSocket, upgradeSession } from './websocket';

const PATH = '/socket.io';

function checkProtocol({ req }: Context<HttpEnv>): void {
  if (req.query('EIO') !== `${protocol}`) {
    const message = `The host speaks Engine.IO ${protocol}: use socket.io-client 3 or later`;
    throw new Refused('unsupported', message);
  }
  const transport = req.query('transport');
  if (transport !== 'polling' && transport !== 'websocket') {
    throw new Refused('unsupported', 'The transport must be polling or websocket');
  }
  if ((transport === 'websocket') !== (req.header('Upgrade')?.toLowerCase() === 'websocket')) {
    throw new Refused('malformed', 'The websocket transport takes a WebSocket, and no other does');
  }
}

function pollResponse(c: Context<HttpEnv>, payload: string): Response {
  return c.text(payload, 200, { 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
}

export const socketIO = new Hono<HttpEnv>({ strict: false });

// `credentials` is for clients with `withCredentials`. No cookie is read here.
const allowOrigins = cors({ ...CORS, credentials: true });

socketIO.use(discardUnreadBody);
socketIO.use((c, next) => (c.req.header('Upgrade') ? next() : allowOrigins(c, next)));

socketIO.use(PATH, (c, next) => {
  chargeRequest(c.req.raw, c.env.limits);
  checkOrigin(c.req.raw, c.env);
  checkProtocol(c);
  return next();
});

socketIO.get(PATH, async (c) => {
  const { req, env: settings } = c;
  const sid = req.query('sid');
  if (req.query('transport') === 'websocket') {
    return sid ? upgradeSession(req.raw, sid, settings) : openSocket(req.raw, settings);
  }
  const sessions = sessionsFor(req.raw, settings.env);
  if (sid) return pollResponse(c, await sessions.pollSession(sid));
  const opened = await sessions.openSession(addressOf(req.raw));
  return pollResponse(c, encodePackets([openPacket(opened, ['websocket'], settings.limits)]));
});

socketIO.post(PATH, limitBody, async (c) => {
  const sid = c.req.query('sid');
  if (!sid) throw new Refused('malformed', 'sid is required');
  await sessionsFor(c.req.raw, c.env.env).postToSession(sid, await c.req.text());
  return pollResponse(c, 'ok');
});

socketIO.notFound(() => refusalResponse({ code: 'route-not-found', message: 'Not Found' }));

socketIO.onError((error, { req }) => {
  const refusal = toRefusalInfo(error, 'socket.io');
  logRefusedRequest(refusal, addressOf(req.raw));
  return refusalResponse(refusal);
});
