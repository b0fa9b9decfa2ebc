// What a maintainer runs. Each command has an npm script of its name: `npm run arena -- --help`.
import { runProgram, UsageError } from '../cli/usage';

/** Each is imported on demand, so that none waits for another's packages to load. */
const COMMANDS = new Map<string, () => Promise<(args: string[]) => Promise<void> | void>>([
  ['arena', async () => (await import('./arena')).arena],
  ['bench', async () => (await import('./bench')).bench],
  ['calibrate', async () => (await import('./train/calibrate')).calibrateCommand],
  ['cost', async () => (await import('./cost')).cost],
  ['fit', async () => (await import('./train/fit')).fitCommand],
  ['fit-carrom', async () => (await import('./train/carrom-race')).fitCarromCommand],
  ['grade', async () => (await import('./train/grade')).gradeCommand],
  ['puzzles', async () => (await import('./puzzles')).puzzles],
  ['soak', async () => (await import('./soak')).soak],
]);

await runProgram('lab', async ([name, ...args]) => {
  const run = await COMMANDS.get(name)?.();
  if (!run) throw new UsageError(`Name one of ${[...COMMANDS.keys()].join(', ')}.`);
  await run(args);
});
