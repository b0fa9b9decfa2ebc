import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { LOOPBACK } from './options';

/**
 * Passes connections from a public address on to a loopback port, and gives the port it listens on.
 * Miniflare could listen there itself, but would open its unguarded control server beside the site.
 */
export async function relay(from: { host: string; port: number }, to: number): Promise<number> {
  const options = { noDelay: true, allowHalfOpen: true };
  const server = createServer(options, (visitor) => {
    const site = connect({ ...options, host: LOOPBACK, port: to });
    visitor.on('error', () => site.destroy()).pipe(site);
    site.on('error', () => visitor.destroy()).pipe(visitor);
  });
  await once(server.listen(from), 'listening');
  return (server.address() as AddressInfo).port;
}
