import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { createProxyServer } from 'httpxy';
import { LOOPBACK } from './options';

/** As Cloudflare does. workerd would believe the visitor, or else see only the relay's address. */
function nameVisitor(request: IncomingMessage): IncomingMessage {
  request.headers['cf-connecting-ip'] = request.socket.remoteAddress;
  return request;
}

/**
 * Forwards requests and WebSockets from a public address to a loopback port, and returns the port
 * that it listens on. Miniflare could listen on that address itself, but would also expose its
 * control server there, which has no authentication.
 */
export async function startRelay(
  from: { host: string; port: number },
  to: number,
): Promise<number> {
  const proxy = createProxyServer({ target: `http://${LOOPBACK}:${to}` });
  const server = createServer((request, response) => {
    proxy.web(nameVisitor(request), response).catch(() => response.destroy());
  });
  server.on('upgrade', (request, socket: Socket, head) => {
    proxy.ws(nameVisitor(request), socket, {}, head).catch(() => socket.destroy());
  });
  await once(server.listen(from), 'listening');
  return (server.address() as AddressInfo).port;
}
