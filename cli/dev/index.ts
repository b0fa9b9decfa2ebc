// `tavolo dev`: a workbench for an author's game, on the real host. See docs/workbench.md.
//
// This process serves the pages and remembers the match. The rules run in workerd, which is started
// anew, and replays the match, whenever they change.
import { exitOnSignals } from '../serve/signals';
import { DEV_HELP, parseDevOptions } from './options';
import { describeReplay } from './report';
import { startDevServer } from './server';

export async function dev(args: string[]): Promise<void> {
  const options = parseDevOptions(args, process.env);
  if (!options) return console.log(DEV_HELP);
  exitOnSignals();
  const { url, workbench, guests } = await startDevServer(options);

  function report(): void {
    const text = describeReplay(workbench.state());
    if (text !== undefined) console.log(text);
  }
  report();
  console.log(`The workbench is at ${url}`);
  for (const origin of guests.origins ?? []) {
    console.log(`Other devices can take a seat at ${origin}, by a link from the workbench.`);
  }
  console.log(`Watching ${options.sources.file}. Press Ctrl+C to stop.`);
  workbench.on('reload', () => {
    if (workbench.state().problem === undefined) console.log(`Reloaded ${options.sources.file}.`);
    report();
  });
}
