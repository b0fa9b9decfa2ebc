// `tavolo serve`: runs a built site on local workerd, with its matches in a folder.
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../usage';
import { listAddresses, requireFreePort } from './addresses';
import { lockDataFolder } from './data-folder';
import { removeEmptyDatabases } from './empty-databases';
import { LOOPBACK, parseServeOptions, SERVE_HELP } from './options';
import { startRelay } from './relay';
import { exitOnSignals } from './signals';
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
