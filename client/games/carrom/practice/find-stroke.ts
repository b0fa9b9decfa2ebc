import { releaseProxy, wrap } from 'comlink';
import type { Piece } from '../../../../games/carrom/geometry';
import type { Skill } from '../../../../games/carrom/practice/drill';
import type { strokeToShow } from '../../../../games/carrom/practice/show';
import type { Stroke } from '../../../../games/carrom/striker';
import { reloadIfOutdated } from '../../../updates/new-build';

/** Runs `strokeToShow` in a worker of its own, which lives until `signal` is aborted. */
export function findStroke(
  pieces: Piece[],
  skill: Skill | undefined,
  signal: AbortSignal,
): Promise<Stroke> {
  const worker = new Worker(new URL('./show.worker.ts', import.meta.url), { type: 'module' });
  const search = wrap<typeof strokeToShow>(worker);
  return new Promise<Stroke>((resolve, reject) => {
    // The listener also holds the proxy: once Comlink's proxy is collected, the worker goes deaf.
    signal.addEventListener('abort', () => {
      search[releaseProxy]();
      worker.terminate();
    });
    // A script that fails to load would leave the call unanswered.
    worker.onerror = (error) => {
      reject(error);
      void reloadIfOutdated();
    };
    search(pieces, skill).then(resolve, reject);
  });
}
