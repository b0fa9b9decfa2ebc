// `tavolo serve`: runs a built site on local workerd, with its matches in a folder.
import { once } from 'node:events';
import { createServer, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, UsageError } from '../usage';
import { lockDataFolder } from './data-folder';
import { removeEmptyDatabases } from './empty-databases';
import { ALL_INTERFACES, LOOPBACK, parseServeOptions, SERVE_HELP } from './options';
import { startRelay } from './relay';
import { siteWorker, startWorkerd } from './workerd';

/** How long to wait for workerd's last output to come through its pipe before exiting. */
const OUTPUT_FLUSH_MS = 200;

export async function serve(args: string[]): Promise<void> {
  const { help, site, host, port, data, vars } = parseServeOptions(args, process.env);
  if (help) return console.log(SERVE_HELP);
  await requireFreePort(host, port);
  lockDataFolder(data);
  exitOnSignals();
  removeEmptyDatabases(data);

  const isLoopback = host === LOOPBACK;
  const workerd = await startWorkerd({
    worker: siteWorker(site),
    data,
    vars,
    port: isLoopback ? port : 0,
  });
  // The host checks its settings at the first request, and prints what is wrong with them.
  if (!(await fetch(`${workerd.url}/games`)).ok) {
    await sleep(OUTPUT_FLUSH_MS);
    throw new UsageError('The host cannot start: see its error above.');
  }
  const publicPort = isLoopback ? workerd.port : await startRelay({ host, port }, workerd.port);

  const [localUrl, ...networkUrls] = listAddresses(host).map(
    (address) => `http://${address}:${publicPort}`,
  );
  console.log(`Tavolo is at ${localUrl}`);
  for (const url of networkUrls) console.log(`On your network: ${url}`);
  console.log(`Matches are kept in ${data}. Press Ctrl+C to stop.`);

  await workerd.exited;
  throw new UsageError('workerd has stopped. The matches are kept: start again to go on.');
}

/**
 * Exits at once when told to stop. There is nothing to wait for: every confirmed move is already on
 * disk, and Miniflare ends workerd when this process exits.
 */
function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(0));

  // npm runs this process through a shell, and signals only the shell, which may die without
  // passing the signal on. This process then gets a new parent.
  if (['start', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) {
    const shellPid = process.ppid;
    setInterval(() => process.ppid !== shellPid && process.exit(0), 100).unref();
  }
}

/** The addresses at which a server on `host` can be reached, as they are written in a URL. */
function listAddresses(host: string): string[] {
  if (host !== ALL_INTERFACES && host !== '::') return [isIPv6(host) ? `[${host}]` : host];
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
