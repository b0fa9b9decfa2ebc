// A stock client's WebSocket. The Worker holds it, since it opens before a match has been named.

import { addressOf } from '../quota';
import { toRefusalInfo } from '../log';
import { randomText } from '../secrets';
import type { Settings } from '../settings';
import { sessionsFor } from './extension';
import { Gateway, type Wire } from './gateway';
import { logRefusal } from './log';
import { encodePackets, openPacket } from './packets';

const PROBE = encodePackets([{ type: 'ping', data: 'probe' }]);
const UPGRADE = encodePackets([{ type: 'upgrade' }]);

const UPGRADE_TIMEOUT_MS = 10_000;

interface SocketListener {
  receive(message: unknown): void;
  close(): void;
}

function acceptSocket(listen: (wire: Wire) => SocketListener): Response {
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
export function openSocket(request: Request, settings: Settings): Response {
  return acceptSocket((wire) => {
    wire.send(openPacket(randomText(), [], settings.limits));
    return new Gateway(wire, addressOf(request), settings);
  });
}

/** For a client that has been polling. It probes the socket, ends its poll, and then upgrades. */
export function upgradeSession(request: Request, sid: string, settings: Settings): Response {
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
