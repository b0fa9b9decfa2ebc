/** The Web Worker in which a match is analysed. `ReviewPage` starts it. */
import { expose } from 'comlink';
import ANALYSTS from 'virtual:tavolo/analysts';
import { Reviewer } from '../../../games/reviewer';
import type { Position } from '../../../games/traits';
import type { Step } from '../../../protocol/record';

/** A worker serves one match, and its reviewer remembers the positions that it has seen. */
let reviewer: Reviewer | undefined;

const calls = {
  analyse: (game: string, position: Position) =>
    (reviewer ??= new Reviewer(ANALYSTS[game])).analyse(position, 'review'),
  judge: (game: string, from: Position, to: Step) =>
    (reviewer ??= new Reviewer(ANALYSTS[game])).judge(from, to),
};

export type AnalysisCalls = typeof calls;

expose(calls);
