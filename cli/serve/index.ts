// `tavolo serve`: runs a built site on local workerd, with its matches in a folder.
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../usage';
import { listAddresses, requireFreePort } from './addresses';
import { lockDataFolder } from './data-folder';
import { parseServeOptions, type ServeOptions } from './options';
import { startRelay } from './relay';
import { exitOnSignals } from './signals';
import { readUptimeSetting, sendPulses } from './uptime';
import { siteWorker, startWorkerd, type Workerd } from './workerd';

/** How long to wait for workerd's last output to come through its pipe before exiting. */
const OUTPUT_FLUSH_MS = 200;

/** A workerd that ends is started again, until ten in a row have ended within a second. */
const GIVE_UP = { withinMs: 1000, times: 10 };

async function startSite({ site, data, vars }: ServeOptions): Promise<Workerd> {
  const workerd = await startWorkerd({
    worker: siteWorker(site),
    data,
    vars: { ...vars, TAVOLO_UPTIME: readUptimeSetting(data) },
  });
  void sendPulses(workerd, data);
  return workerd;
}

export async function serve(args: string[]): Promise<void> {
  const options = parseServeOptions(args, process.env);
  const { address, port, data } = options;
  await requireFreePort(address, port);
  await lockDataFolder(data);
  exitOnSignals();

  let workerd = await startSite(options);
  // The host checks its settings at the first request, and prints what is wrong with them.
  if (!(await fetch(`${workerd.url}/games`)).ok) {
    await sleep(OUTPUT_FLUSH_MS);
    throw new UsageError('The host cannot start: see its error above.');
  }
  const publicPort = await startRelay(options, () => workerd.port);

  const [localUrl, ...networkUrls] = listAddresses(address).map(
    (at) => `http://${at}:${publicPort}`,
  );
  console.log(`Tavolo is at ${localUrl}`);
  for (const url of networkUrls) console.log(`On your network: ${url}`);
  console.log(`Matches are kept in ${data}. Press Ctrl+C to stop.`);

  for (let earlyEnds = 0; earlyEnds < GIVE_UP.times;) {
    const startedAt = Date.now();
    await workerd.exited;
    earlyEnds = Date.now() - startedAt < GIVE_UP.withinMs ? earlyEnds + 1 : 0;
    await workerd.stop();
    console.error('workerd has stopped. Starting it again.');
    // A start that fails counts as another early end.
    workerd = await startSite(options).catch(({ message }: Error) => {
      console.error(message);
      return { ...workerd, stop: async () => {} };
    });
  }
  throw new UsageError('workerd keeps stopping. The matches are kept: start again to go on.');
}
