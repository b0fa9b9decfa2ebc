import { wrap } from 'comlink';
import type { Analyser } from '../../session/review-session';
import { reloadIfOutdated } from '../../updates/new-build';
import type { AnalysisCalls } from './analysis.worker';

/** Analyses a game off the page's thread, in a worker that lives until `stop`. */
export function startAnalyser(game: string): Analyser {
  const worker = new Worker(new URL('./analysis.worker.ts', import.meta.url), { type: 'module' });
  const calls = wrap<AnalysisCalls>(worker);
  // A script that fails to load would leave every call unanswered.
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error('The analysis worker did not start'));
  });
  failure.catch(reloadIfOutdated);
  return {
    analyse: (position) => Promise.race([calls.analyse(game, position), failure]),
    judge: (from, to) => Promise.race([calls.judge(game, from, to), failure]),
    stop: () => worker.terminate(),
  };
}
