// Vitest's global setup: builds only those parts of dist/ that the chosen test files run.
import { execSync } from 'node:child_process';
import { relative, sep } from 'node:path';
import type { TestProject } from 'vitest/node';

/** A file needs the parts in the first row that matches its path. */
const NEEDS: [RegExp, string[]][] = [
  [
    /^(rules|client|host|stock|push)\/|^tools\/(author|board-events|club-audit|deploy|dev|docs|fit|layout|ledger|listing|no-browser)\./,
    [],
  ],
  [/^tools\/(check|solve)\./, ['command']],
  [/^tools\/(lab|rude-visitor|soak)\./, ['lab']],
  [/^tools\//, ['site', 'command', 'library']],
  [/./, ['site', 'command', 'library', 'lab']],
];

function partsFor(file: string): string[] {
  const path = relative('test', file).replaceAll(sep, '/');
  return NEEDS.find(([pattern]) => pattern.test(path))![1];
}

export default function build({ vitest }: TestProject): void {
  // Set by whoever has built everything, and may be running other tests on it.
  if (process.env.TAVOLO_BUILT) return;
  const parts = new Set(vitest.state.getPaths().flatMap(partsFor));
  if (parts.size === 0) return;
  execSync(`npm run -s --ignore-scripts build -- ${[...parts].join(' ')}`, {
    stdio: 'inherit',
    // Under Vitest's own NODE_ENV, Vite would make a development build.
    env: { ...process.env, NODE_ENV: 'production' },
  });
}
