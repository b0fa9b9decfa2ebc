import { importEsbuild } from './esbuild';
import { boardOptions } from './esbuild';
import type { Sources } from './bundles';

/**
 * Calls `onChange` once at the start, and then whenever the author's files or anything that they
 * import has changed, or a missing import has appeared. Returns how to stop.
 */
export async function watchSources(
  { file, board }: Sources,
  onChange: () => void,
): Promise<() => Promise<void>> {
  const { context } = await importEsbuild();
  const options = boardOptions(file);
  const watcher = await context({
    ...options,
    entryPoints: { game: file, ...(board && { board }) },
    outdir: 'unwritten',
    write: false,
    sourcemap: false,
    plugins: [
      ...options.plugins,
      { name: 'report-change', setup: (bundler) => bundler.onEnd(onChange) },
    ],
  });
  await watcher.watch();
  return () => watcher.dispose();
}
