import { expose } from 'comlink';
import type { PuzzleJudge } from 'tavolo/site';

expose({
  judge: (count, [{ args }]) =>
    args[0] === count ? { is: 'right' } : { is: 'wrong', failure: 'lost', refutation: [] },
  hint: (count) => ({ name: 'take', args: [count] }),
} satisfies PuzzleJudge<number>);
