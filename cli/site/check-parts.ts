// Checks that each part of a site's games is what its contract says. Otherwise a wrong one would
// show only in a player's browser, under a minified name.

import { once } from 'node:events';
import { relative } from 'node:path';
import { Worker } from 'node:worker_threads';
import { loadFailure, withNodeBundle } from '../author/load';
import { UsageError } from '../usage';
import { idOf, siteModules } from './modules';
import { frames } from './plugin';
import type { Part, Site } from './read';

/** A function, or an object with these functions. */
type Shape = 'function' | string[];

const CONTRACTS: Partial<Record<Part, { type: string; shape: Shape }>> = {
  bot: { type: 'a Strategy', shape: 'function' },
  analysis: {
    type: 'an Analyst',
    shape: ['parseState', 'outcomeOf', 'play', 'endsRound', 'evaluate', 'judge'],
  },
  card: { type: 'a CardParts', shape: ['blurb', 'Picture', 'seatLabel', 'options'] },
  view: { type: 'a ViewParts', shape: [] },
  rules: { type: 'a component', shape: 'function' },
  review: {
    type: 'a ReviewView',
    shape: ['Board', 'describe', 'explain', 'challenge', 'summarise'],
  },
  learning: { type: 'a Learning', shape: [] },
  practice: { type: 'a component', shape: 'function' },
};

/** The parts that must load without a page. Of any other that fails to, nothing can be told here. */
const PAGELESS: Part[] = ['bot', 'analysis'];

/** What a part's module gave. */
type Found = { kind: string; functions: string[] } | { error: unknown };

/** Runs in the thread. */
const DESCRIBE = `import { parentPort } from 'node:worker_threads';
const describe = (loading) => loading.then(
  ({ default: part }) => ({
    kind: part === null ? 'null' : typeof part,
    functions: [Object(part), Object.getPrototypeOf(Object(part)) ?? {}]
      .flatMap(Object.getOwnPropertyNames)
      .filter((key) => typeof part === 'object' && typeof part?.[key] === 'function'),
  }),
  (error) => ({ error: error instanceof Error ? error : String(error) }),
);`;

function problemOf(shape: Shape, kind: string, functions: string[]): string | undefined {
  const wanted = shape === 'function' ? shape : 'object';
  if (kind !== wanted) return `its type is ${kind}, not ${wanted}`;
  const missing = shape === 'function' ? [] : shape.filter((name) => !functions.includes(name));
  return missing.length > 0 ? `it lacks the functions ${missing.join(', ')}` : undefined;
}

export async function checkParts(site: Site): Promise<void> {
  const checked = site.games.flatMap((game) =>
    (Object.keys(CONTRACTS) as Part[]).flatMap((part) => (game.parts[part] ? { game, part } : [])),
  );
  if (checked.length === 0) return;
  const imports = checked.map(
    ({ game, part }) => `await describe(import(${JSON.stringify(idOf(game, part))}))`,
  );
  const code = `${DESCRIBE} parentPort.postMessage([${imports.join(', ')}]);`;
  const plugins = [siteModules(() => site), frames({ ...site, games: [] })];

  await withNodeBundle(
    site.games[0].parts.game.file,
    code,
    async ({ url, sources }) => {
      // On a thread, which can be ended with whatever timers the pages' code has started.
      const thread = new Worker(url, { execArgv: [], stdout: true, stderr: true });
      const [all] = (await once(thread, 'message').finally(() => thread.terminate())) as [Found[]];
      for (const [index, { game, part }] of checked.entries()) {
        const found = all[index];
        const { file, exportName } = game.parts[part]!;
        const name = `The ${part} of ${game.about.name}, ${relative('.', file)}#${exportName},`;
        if ('error' in found) {
          if (PAGELESS.includes(part)) throw loadFailure(name, found.error, sources);
          continue;
        }
        const { type, shape } = CONTRACTS[part]!;
        const problem = problemOf(shape, found.kind, found.functions);
        if (problem) throw new UsageError(`${name} must be ${type}, but ${problem}.`);
      }
    },
    plugins,
  );
}
