// `npm run bench`: runs the named benchmarks, or all of them.
import { availableParallelism, cpus } from 'node:os';
import { parseFlags, UsageError, valueFlags } from '../../cli/usage';
import type { PagesOptions } from './pages';

/** Each is imported on demand, because it needs the packages that it compares Tavolo with. */
const BENCHMARKS = new Map<string, (flags: PagesOptions) => Promise<unknown>>([
  ['host', async ({ against }) => (await import('./host')).benchHost(against)],
  ['scale', async () => (await import('./scale')).benchScale()],
  ['pages', async (flags) => (await import('./pages')).benchPages(flags)],
  ['search', async () => (await import('./search')).benchSearch()],
  ['review', async () => (await import('./review')).benchReview()],
  ['physics', async () => (await import('./physics')).benchPhysics()],
  ['aim', async () => (await import('./aim')).benchAim()],
  ['pairing', async () => (await import('./pairing')).benchPairing()],
]);

export async function bench(args: string[]): Promise<void> {
  const names = [...BENCHMARKS.keys()];
  const usage = `Usage: npm run bench -- ${names.map((name) => `[${name}]`).join(' ')}`;
  const help = `${usage}\n\nRuns the named benchmarks, or all of them.

  --against <folder>   For host and pages: another checkout, already built, to measure too
  --runs <number>      For pages: how often to measure each row (default: 5)
  --only <pattern>     For pages: only the rows that match, such as invitation, author or frames`;
  const { flags, operands } = parseFlags(
    args,
    help,
    valueFlags('against', 'runs', 'only'),
    'allowed',
  );
  const unknown = operands.find((name) => !BENCHMARKS.has(name));
  if (unknown !== undefined) {
    throw new UsageError(`There is no benchmark "${unknown}". Try ${names.join(', ')}.`);
  }

  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
  for (const [name, measure] of BENCHMARKS) {
    if (operands.length > 0 && !operands.includes(name)) continue;
    console.log(`\n## ${name}\n`);
    await measure(flags);
  }
}
