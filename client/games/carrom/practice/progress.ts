// What the practice table remembers. Each change first reads storage again, so that two tabs do not
// undo each other's bests, and a damaged item costs none of the others.

import * as v from 'valibot';
import { MOST_PIECES, type Piece } from '../../../../games/carrom/geometry';
import { type Run, scoreOf, startRun } from '../../../../games/carrom/practice/daily';
import { DRILLS, MOST_STARS } from '../../../../games/carrom/practice/drill';
import { layoutOf, makeLayout, parseLayout } from '../../../../games/carrom/practice/layout';
import { integerIn } from '../../../../games/parse';
import { readEntry, readList, watchEntry, writeEntry } from '../../../storage/entries';
import { askToPersist } from '../../../storage/persist';

const KEYS = {
  layout: 'carrom-practice-layout',
  stars: 'carrom-practice-stars',
  runs: 'carrom-practice-runs',
  bests: 'carrom-practice-bests',
} as const;

const FIRST_LAYOUT = 'q0_0w-230_190w170_120w120_-90b-110_60';

/** How many days keep their run, and their best. The best of all days is kept besides. */
const DAYS_KEPT = 30;

const layoutSchema = v.pipe(
  v.string(),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const parsed = parseLayout(dataset.value);
    if ('value' in parsed) return parsed.value;
    addIssue();
    return NEVER;
  }),
);
export const starsSchema = v.object({ id: v.string(), stars: integerIn(1, MOST_STARS) });
const strokesSchema = v.array(v.object({ pots: integerIn(0, MOST_PIECES), foul: v.boolean() }));
export const bestSchema = v.object({
  day: v.string(),
  score: integerIn(1, Number.MAX_SAFE_INTEGER),
  /** For sharing it after the board has been started over. Left out, only the score is known. */
  strokes: v.optional(strokesSchema),
});
export const storedRunSchema = v.object({
  day: v.string(),
  pieces: v.string(),
  strokes: strokesSchema,
});
const runSchema = v.object({ ...storedRunSchema.entries, pieces: layoutSchema });

/** The layout last arranged in free practice. */
export function loadLayout(): Piece[] {
  return readEntry(KEYS.layout, layoutSchema) ?? layoutOf(FIRST_LAYOUT);
}

export function saveLayout(pieces: readonly Piece[]): void {
  writeEntry(KEYS.layout, makeLayout(pieces));
}

/** The most stars won, by drill. */
export function loadStars(): Map<string, number> {
  return new Map(readList(KEYS.stars, starsSchema).map(({ id, stars }) => [id, stars]));
}

/** The stars won in all drills together, and how many there are to win. */
export function totalStars(): [won: number, most: number] {
  const stars = loadStars();
  const won = DRILLS.reduce((sum, { id }) => sum + (stars.get(id) ?? 0), 0);
  return [won, MOST_STARS * DRILLS.length];
}

/** Keeps `stars` if they are the drill's best. Returns whether they will outlive this tab. */
export function saveStars(drillID: string, won: number): boolean {
  askToPersist();
  const all = loadStars();
  all.set(drillID, Math.max(won, all.get(drillID) ?? 0));
  return writeEntry(
    KEYS.stars,
    Array.from(all, ([id, stars]) => ({ id, stars })),
  );
}

/** The day's run as it was left, finished or not, or else a new one. */
export function loadRun(day: string): Run {
  const stored = readList(KEYS.runs, runSchema).find((run) => run.day === day);
  return stored?.strokes.length
    ? { pieces: stored.pieces, strokes: stored.strokes }
    : startRun(day);
}

/** Stores the run, and its score if it is finished. Returns whether they will outlive this tab. */
export function saveRun(day: string, run: Run): boolean {
  const others = readList(KEYS.runs, runSchema).filter((other) => other.day !== day);
  const runs = [{ day, ...run }, ...others].slice(0, DAYS_KEPT);
  const bestIsKept =
    run.pieces.length > 0 || saveBest({ day, score: scoreOf(run), strokes: run.strokes });
  const written = runs.map((each) => ({ ...each, pieces: makeLayout(each.pieces) }));
  return writeEntry(KEYS.runs, written) && bestIsKept;
}

/** A day's board, cleared. */
export type Result = v.InferOutput<typeof bestSchema>;

/** The fewest strokes that cleared the board. */
export interface Bests {
  ofDay?: Result;
  ever?: number;
}

export function loadBests(day: string): Bests {
  const bests = readList(KEYS.bests, bestSchema).sort((one, other) => one.score - other.score);
  return { ofDay: bests.find((best) => best.day === day), ever: bests.at(0)?.score };
}

function saveBest(result: Result): boolean {
  askToPersist();
  const { day } = result;
  const { ofDay = result } = loadBests(day);
  const others = readList(KEYS.bests, bestSchema).filter((best) => best.day !== day);
  const bests = [ofDay.score < result.score ? ofDay : result, ...others];
  const record = bests.reduce((least, best) => (best.score < least.score ? best : least));
  return writeEntry(
    KEYS.bests,
    bests.filter((best, index) => index < DAYS_KEPT || best === record),
  );
}

/** Calls the listener whenever another tab stores a run. */
export function watchRuns(listener: () => void, signal: AbortSignal): void {
  watchEntry(KEYS.runs, listener, signal);
}
