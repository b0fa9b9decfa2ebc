import { once } from 'node:events';
import { basename, resolve, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from 'chokidar';
import { serialQueue } from '../../protocol/queue';

/** An editor may take several writes to save a file. */
const SETTLE_MS = 60;

const CODE = /\.([cm]?[jt]sx?|json|s?css|sass|less)$/;

/** Packages, hidden folders, and the command's own temporary ones. */
const SKIPPED = /^(node_modules$|\.|tavolo-\w{6}$)/;

/**
 * Calls `rebuild` at once, and again whenever one of the files or folders that it gave has changed.
 * A build that fails gives none, and may be mended by any code in `folders`. Resolves after the
 * first build, to a function that stops the watch.
 */
export async function watchSources(
  folders: string[],
  rebuild: () => Promise<string[] | undefined>,
): Promise<() => Promise<void>> {
  const options = { ignoreInitial: true, ignorePermissionErrors: true };
  const known = watch([], options);
  const nearby = watch(folders, {
    ...options,
    depth: 3,
    ignored: (path, stats) =>
      !folders.includes(resolve(path)) &&
      (SKIPPED.test(basename(path)) || (stats?.isFile() === true && !CODE.test(path))),
  });
  const changed = new Set<string>();
  let sources: string[] | undefined;

  async function run(): Promise<void> {
    sources = await rebuild();
    known.add(sources ?? []);
  }

  function runIfChanged(): Promise<void> | undefined {
    const isSource = (path: string): boolean =>
      sources?.some((source) => (path + sep).startsWith(source + sep)) ?? true;
    const isDue = [...changed].some(isSource);
    changed.clear();
    return isDue ? run() : undefined;
  }

  const queue = serialQueue(() => once(nearby, 'ready'));
  for (const watcher of [known, nearby]) {
    watcher.on('error', console.error).on('all', (event, path) => {
      if (event.endsWith('Dir')) return;
      if (changed.size === 0) void queue(() => sleep(SETTLE_MS).then(runIfChanged));
      changed.add(path);
    });
  }
  await queue(run);
  return async () => {
    await nearby.close();
    known.removeAllListeners('all');
    await queue(() => known.close());
  };
}
