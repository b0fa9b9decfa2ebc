import { once } from 'node:events';
import { createServer, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { errorCode, UsageError } from '../usage';
import { ALL_INTERFACES, LOOPBACK } from './options';

/** The addresses at which a server on `host` can be reached, as they are written in a URL. */
export function listAddresses(host: string): string[] {
  if (host !== ALL_INTERFACES && host !== '::') return [isIPv6(host) ? `[${host}]` : host];
  const network = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal);
  return [LOOPBACK, ...network.map(({ address }) => address)];
}

export async function requireFreePort(host: string, port: number): Promise<void> {
  const probe = createServer();
  try {
    await once(probe.listen({ host, port }), 'listening');
  } catch (error) {
    const advice = 'Choose another with --port or PORT.';
    const messages: Record<string, string> = {
      EADDRINUSE: `Port ${port} is already in use. ${advice}`,
      EACCES: `This user may not listen on port ${port}. ${advice}`,
    };
    throw new UsageError(
      messages[errorCode(error) ?? ''] ?? `${host} is no address of this machine.`,
    );
  }
  await once(probe.close(), 'close');
}
