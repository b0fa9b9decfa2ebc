import { once } from 'node:events';
import { type AddressInfo, createServer, isIPv6, type Server } from 'node:net';
import { networkInterfaces } from 'node:os';
import { errorCode, UsageError } from '../usage';
import { ALL_INTERFACES, LOOPBACK } from './options';

/** Resolves to the port once `server` listens. By default that is a free one on loopback. */
export async function listen(server: Server, address = LOOPBACK, port = 0): Promise<number> {
  await once(server.listen({ host: address, port }), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Where a server that listens on `bound` can be reached, as addresses are written in a URL. */
export function listAddresses(bound: string): string[] {
  if (bound !== ALL_INTERFACES && bound !== '::') return [isIPv6(bound) ? `[${bound}]` : bound];
  const network = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal);
  return [LOOPBACK, ...network.map(({ address }) => address)];
}

export async function requireFreePort(address: string, port: number): Promise<void> {
  const probe = createServer();
  try {
    await listen(probe, address, port);
  } catch (error) {
    const advice = 'Choose another with --port or PORT.';
    const messages: Record<string, string> = {
      EADDRINUSE: `Port ${port} is already in use. ${advice}`,
      EACCES: `This user may not listen on port ${port}. ${advice}`,
    };
    throw new UsageError(
      messages[errorCode(error) ?? ''] ?? `${address} is no address of this machine.`,
    );
  }
  await once(probe.close(), 'close');
}
