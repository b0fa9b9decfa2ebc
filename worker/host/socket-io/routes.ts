// /socket.io, where boardgame.io's own `SocketIO` transport connects. The Worker itself holds a
// client's WebSocket, since that opens before a match has been named.

import { protocol } from 'engine.io-parser';
import { Hono, type Context } from 'hono';
import { cors } from 'hono/cors';
import { discardUnreadBody, limitBody, type HttpEnv } from '../http/body';
import { checkOrigin, CORS, refusalResponse } from '../http/router';
import { toRefusalInfo } from '../log';
import { addressOf, chargeRequest } from '../quota';
import { Refused } from '../refused';
import { randomText } from '../secrets';
import type { Settings } from '../settings';
import { sessionsFor } from './extension';
import { Gateway, type Wire } from './gateway';
import { logRefusal, logRefusedRequest } from './log';
import { encodePackets, openPacket } from './packets';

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

const PROBE = encodePackets([{ type: 'ping', data: 'probe' }]);
const UPGRADE = encodePackets([{ type: 'upgrade' }]);

const UPGRADE_TIMEOUT_MS = 10_000;

function acceptSocket(listen: (wire: Wire) => Pick<Gateway, 'receive' | 'close'>): Response {
  const [client, server] = Object.values(new WebSocketPair());
  server.accept();
  const listener = listen({
    send(packet) {
      if (server.readyState === WebSocket.OPEN) server.send(encodePackets([packet]));
    },
    close() {
      if (server.readyState !== WebSocket.CLOSED) server.close(1000);
    },
  });
  server.addEventListener('message', ({ data }) => listener.receive(data));
  server.addEventListener('close', () => listener.close());
  server.addEventListener('error', () => listener.close());
  return new Response(null, { status: 101, webSocket: client });
}

/** For a client that does not poll first. */
function openSocket(request: Request, settings: Settings): Response {
  return acceptSocket((wire) => {
    wire.send(openPacket(randomText(), [], settings.limits));
    return new Gateway(wire, addressOf(request), settings);
  });
}

/** For a client that has been polling. It probes the socket, ends its poll, and then upgrades. */
function upgradeSession(request: Request, sid: string, settings: Settings): Response {
  const sessions = sessionsFor(request, settings.env);
  return acceptSocket((wire) => {
    const timeout = setTimeout(close, UPGRADE_TIMEOUT_MS);
    let expected = PROBE;
    let gateway: Promise<Gateway | void> | undefined;

    function close(): void {
      clearTimeout(timeout);
      wire.close();
      void gateway?.then((started) => started?.close());
    }

    function fail(error: unknown): void {
      logRefusal(toRefusalInfo(error, 'socket.io'), { address: addressOf(request), settings });
      close();
    }

    function receive(message: unknown): void {
      if (gateway) return void gateway.then((started) => started?.receive(message));
      if (message !== expected) return close();
      if (message === PROBE) {
        expected = UPGRADE;
        wire.send({ type: 'pong', data: 'probe' });
        return void sessions.probeSession(sid).catch(fail);
      }
      clearTimeout(timeout);
      gateway = sessions
        .handOverSession(sid)
        .then((handover) => new Gateway(wire, addressOf(request), settings, handover), fail);
    }

    return { receive, close };
  });
}

export const socketIO = new Hono<HttpEnv>({ strict: false });

// `credentials` is for clients with `withCredentials`. No cookie is read here.
const allowOrigins = cors({ ...CORS, credentials: true });

socketIO.use(discardUnreadBody);
socketIO.use((c, next) => (c.req.header('Upgrade') ? next() : allowOrigins(c, next)));

socketIO.use(PATH, async (c, next) => {
  chargeRequest(c.req.raw, c.env.limits);
  await checkOrigin(c.req.raw, c.env);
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
