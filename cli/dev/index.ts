// `tavolo dev`: a workbench for an author's game, on the real host. See
// docs/making-games/workbench.md.
//
// This process builds the site and remembers the match. The site runs in workerd, which is started
// anew, and replays the match, after each save.
import type { WorkbenchState } from '../../protocol/workbench';
import { describePlace } from '../author/places';
import { exitOnSignals } from '../serve/signals';
import { parseDevOptions } from './options';
import { startDevServer } from './server';

/** What the terminal says of the match after a save. Nothing if there is nothing to tell. */
function describeReplay({ problem, match }: WorkbenchState): string | undefined {
  if (problem !== undefined || !match) return problem;
  const { steps, failure, replayed } = match;
  const differsAt = steps.findIndex(({ status }) => status === 'differs');
  const lines = differsAt < 0 ? [] : [`Step ${differsAt} is the first that differs.`];
  if (failure) {
    lines.push(`Step ${failure.stateID} fails. ${failure.message}`);
    lines.push(...failure.places.map(describePlace));
  }
  if (lines.length > 0) return lines.join('\n');
  return replayed ? `The match replays the same, up to step ${steps.length - 1}.` : undefined;
}

export async function dev(args: string[]): Promise<void> {
  const options = parseDevOptions(args, process.env);
  exitOnSignals();
  const { url, workbench, guests } = await startDevServer(options);

  function report(): void {
    const text = describeReplay(workbench.state());
    if (text !== undefined) console.log(text);
  }
  report();
  const { file } = workbench.state();
  const build = workbench.runner.running?.build;
  if (build?.otherGames.length) {
    console.log(`This is ${build.game.name}. Choose ${build.otherGames.join(' or ')} with --game.`);
  }
  console.log(`The workbench is at ${url}`);
  for (const origin of guests.origins ?? []) {
    console.log(`Other devices can take a seat at ${origin}, by a link from the workbench.`);
  }
  console.log(`Watching ${file}. Press Ctrl+C to stop.`);
  workbench.on('reload', () => {
    if (workbench.state().problem === undefined) console.log(`Reloaded ${file}.`);
    report();
  });
}
