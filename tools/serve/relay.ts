import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { LOOPBACK } from './options';

/**
 * Forwards TCP connections from a public address to a loopback port, and returns the port that it
 * listens on. Miniflare could listen on that address itself, but would also expose its control
 * server there, which has no authentication.
 */
export async function startRelay(
  from: { host: string; port: number },
  to: number,
): Promise<number> {
  const options = { noDelay: true, allowHalfOpen: true };
  const server = createServer(options, (client) => {
    const upstream = connect({ ...options, host: LOOPBACK, port: to });
    client.on('error', () => upstream.destroy()).pipe(upstream);
    upstream.on('error', () => client.destroy()).pipe(client);
  });
  await once(server.listen(from), 'listening');
  return (server.address() as AddressInfo).port;
}
