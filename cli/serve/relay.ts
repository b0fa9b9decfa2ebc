import { Agent, createServer, type IncomingMessage } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { createProxyServer } from 'httpxy';
import { listen } from './addresses';
import { LOOPBACK, type ServeOptions } from './options';

/** Less than workerd's five seconds, so that no request is sent on a connection as it closes. */
const IDLE_MS = 2000;

/**
 * Names the visitor in `CF-Connecting-IP`, as Cloudflare does. A proxy adds the address that it sees
 * to the end of its header, and whatever stands before that is the visitor's own claim.
 */
function nameVisitor(request: IncomingMessage, proxyHeader?: string): IncomingMessage {
  const { headers, socket } = request;
  const named = proxyHeader && String(headers[proxyHeader.toLowerCase()]).split(',').at(-1)!.trim();
  headers['cf-connecting-ip'] = named && isIP(named) ? named : socket.remoteAddress;
  // Miniflare would believe this too, and the host has an object for each location that it names.
  delete headers['mf-cf-blob'];
  return request;
}

/**
 * Forwards requests and WebSockets from the public address to workerd's current loopback port, and
 * returns the port that it listens on. Miniflare could listen there itself, but it believes any
 * `CF-Connecting-IP`, and would also expose its control server, which has no authentication.
 */
export function startRelay(
  { address, port, trustProxy }: ServeOptions,
  workerdPort: () => number,
): Promise<number> {
  const proxy = createProxyServer();
  const agent = new Agent({ keepAlive: true, timeout: IDLE_MS });
  const target = (): string => `http://${LOOPBACK}:${workerdPort()}`;
  const server = createServer((request, response) => {
    proxy
      .web(nameVisitor(request, trustProxy), response, { target: target(), agent })
      .catch(() => response.destroy());
  });
  server.on('upgrade', (request, socket: Socket, head) => {
    proxy
      .ws(nameVisitor(request, trustProxy), socket, { target: target() }, head)
      .catch(() => socket.destroy());
  });
  return listen(server, address, port);
}
