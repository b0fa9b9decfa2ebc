import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, TO_STDERR, runPackage } from './run.js';

const SHARED_INPUTS = [
  'package.json',
  'package-lock.json',
  'games',
  'protocol',
  'client',
  'worker',
];

/**
 * What can be built: where it goes under dist/, and what it is made from beside the shared inputs.
 * @type {Record<string, { outputs: string[], inputs: string[], make: () => Promise<void> }>}
 */
const TARGETS = {
  site: {
    outputs: ['client', 'tavolo'],
    inputs: ['index.html', 'vite.config.ts', 'wrangler.toml', 'tools/site'],
    make: () => runPackage('vite', ['build', '--logLevel', 'warn'], TO_STDERR),
  },
  command: {
    outputs: ['command'],
    inputs: ['tools'],
    make: async () => (await import('./bundle.js')).bundleCommand(),
  },
  library: {
    outputs: ['library', 'types'],
    inputs: ['tools/tasks', 'tsconfig.base.json', 'tsconfig.types.json'],
    make: async () => (await import('./bundle.js')).bundleLibrary(),
  },
};

/**
 * Builds each target whose inputs have changed since it was last built.
 * @param {string[]} [names]
 * @returns {Promise<void>}
 */
export async function build(names = Object.keys(TARGETS)) {
  for (const name of names) {
    const { inputs, outputs, make } = TARGETS[name];
    const stamp = join(ROOT, 'dist', `.${name}-inputs`);
    const made = [stamp, ...outputs.map((output) => join(ROOT, 'dist', output))];
    const wanted = fingerprint([...SHARED_INPUTS, ...inputs]);
    if (made.every((path) => existsSync(path)) && readFileSync(stamp, 'utf8') === wanted) continue;

    console.error(`Building the ${name}…`);
    for (const path of made) rmSync(path, { recursive: true, force: true });
    await make();
    writeFileSync(stamp, wanted);
  }
}

/** @param {string[]} inputs */
function fingerprint(inputs) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap((input) => filesIn(join(ROOT, input)))) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}
