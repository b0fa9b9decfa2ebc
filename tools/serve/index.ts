import { once } from 'node:events';
import { createServer, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, UsageError } from '../usage';
import { lockDataFolder } from './data-folder';
import { EVERY_ADDRESS, LOOPBACK, parseServeOptions, SERVE_OPTIONS } from './options';
import { relay } from './relay';

/** Long enough for what workerd has printed to come through its pipe. */
const OUTPUT_MS = 200;

export async function serve(args: string[]): Promise<void> {
  const { help, host, port, data, vars } = parseServeOptions(args, process.env);
  if (help) return console.log(`Usage: tavolo serve [options]\n\n${SERVE_OPTIONS}`);
  await requireFreePort(host, port);
  lockDataFolder(data);
  exitWhenAsked();

  const { startWorkerd } = await import('./workerd');
  const isPrivate = host === LOOPBACK;
  const workerd = await startWorkerd({ data, vars, port: isPrivate ? port : 0 });
  // The host checks its settings at the first request, and prints what is wrong with them.
  if (!(await fetch(`${workerd.url}/games`)).ok) {
    await sleep(OUTPUT_MS);
    throw new UsageError('The host cannot start: see its error above.');
  }
  const publicPort = isPrivate ? workerd.port : await relay({ host, port }, workerd.port);

  const [here, ...network] = addressesOf(host).map((address) => `http://${address}:${publicPort}`);
  console.log(`Tavolo is at ${here}`);
  for (const url of network) console.log(`On your network: ${url}`);
  console.log(`Matches are kept in ${data}. Press Ctrl+C to stop.`);

  await workerd.exited;
  throw new UsageError('workerd has stopped. The matches are kept: start again to go on.');
}

/** Every confirmed move is already on disk, and Miniflare ends workerd when this process exits. */
function exitWhenAsked(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(0));

  // npm hands a signal to the shell between us, which may die without passing it on.
  if (['start', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) {
    const shell = process.ppid;
    setInterval(() => process.ppid !== shell && process.exit(0), 100).unref();
  }
}

function addressesOf(host: string): string[] {
  if (host !== EVERY_ADDRESS && host !== '::') return [isIPv6(host) ? `[${host}]` : host];
  const network = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal);
  return [LOOPBACK, ...network.map(({ address }) => address)];
}

async function requireFreePort(host: string, port: number): Promise<void> {
  const probe = createServer();
  try {
    await once(probe.listen({ host, port }), 'listening');
  } catch (error) {
    const advice = 'Choose another with --port or PORT.';
    const causes: Record<string, string> = {
      EADDRINUSE: `Port ${port} is already in use. ${advice}`,
      EACCES: `This user may not listen on port ${port}. ${advice}`,
    };
    throw new UsageError(
      causes[errorCode(error) ?? ''] ?? `${host} is no address of this machine.`,
    );
  }
  await once(probe.close(), 'close');
}
