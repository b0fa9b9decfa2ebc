/** The Web Worker in which a match is analysed. `ReviewPage` starts it. */
import { expose } from 'comlink';
import { createReviewer } from '../../../games/analysis';
import type { Reviewer } from '../../../games/reviewer';
import type { Position } from '../../../games/traits';
import type { Step } from '../../../protocol/record';

/** A worker serves one match, and its reviewer remembers the positions that it has seen. */
let reviewer: Reviewer | undefined;

const calls = {
  analyse: (game: string, position: Position) =>
    (reviewer ??= createReviewer(game)).analyse(position, 'review'),
  judge: (game: string, from: Position, to: Step) =>
    (reviewer ??= createReviewer(game)).judge(from, to),
};

export type AnalysisCalls = typeof calls;

expose(calls);
