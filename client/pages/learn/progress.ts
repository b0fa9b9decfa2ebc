/** What follows from a player's attempts: their rating, and their next puzzle. */
import type { Puzzle } from '../../../games/puzzles';
import type { PuzzleSet } from '../../games/learning';
import { puzzleInTurn } from '../../games/practice/calendar';
import { addDays } from '../../games/practice/days';
import { type Attempt, hasResult, isFlawless } from '../../storage/puzzle-attempts';

type Puzzles = Pick<PuzzleSet<unknown>, 'list' | 'ofDay'>;

/** Near the easiest wins in two. */
const FIRST_RATING = 700;
/** The most that one puzzle moves the rating. It falls from the first to the second as puzzles add up. */
const FIRST_STEP = 160;
const LEAST_STEP = 40;
/** A newcomer is led up to their rating: from the easiest puzzles, by this much for each one solved. */
const EASIEST = 420;
const RISE = 100;
/** The puzzles of this many days, from today on, are not given out early. */
const DAYS_RESERVED = 30;

export function puzzleOfDay({ list, ofDay = puzzleInTurn }: Puzzles, day: string): Puzzle {
  return ofDay(list, day);
}

/**
 * An Elo rating. The first result at each puzzle counts: a win if it is solved with no mistake or
 * hint. The puzzle of the day is not chosen to suit the player, so there only a win counts.
 */
export function ratingOf(list: Puzzle[], attempts: Attempt[]): number {
  const unrated = new Map(list.map((puzzle) => [puzzle.id, puzzle.rating]));
  let rating = FIRST_RATING;
  let step = FIRST_STEP;
  for (const attempt of attempts) {
    const opposed = unrated.get(attempt.id);
    if (opposed === undefined || !hasResult(attempt)) continue;
    unrated.delete(attempt.id);
    if (attempt.day && !isFlawless(attempt)) continue;
    const expected = 1 / (1 + 10 ** ((opposed - rating) / 400));
    rating += step * (Number(isFlawless(attempt)) - expected);
    step = Math.max(LEAST_STEP, step * 0.9);
  }
  return Math.round(rating);
}

export function solvedAmong(list: Puzzle[], attempts: Attempt[]): Puzzle[] {
  const solved = new Set(attempts.filter((attempt) => attempt.solved).map(({ id }) => id));
  return list.filter(({ id }) => solved.has(id));
}

/** The attempts that were left in the middle, and not by Skip. */
export function unfinished(attempts: Attempt[]): Attempt[] {
  return attempts.filter(({ solved, skipped }) => !solved && !skipped);
}

interface Wish {
  /** Today, from which the puzzles of the coming days follow. */
  day: string;
  theme?: string;
  /** The puzzle that the player is leaving. */
  current?: Puzzle;
}

/**
 * The puzzle that was left unfinished, or else the new one nearest the player's rating. When none is
 * new, those that were skipped come round, and then all. There is none for an unknown theme.
 */
export function nextPuzzle(
  puzzles: Puzzles,
  attempts: Attempt[],
  { day, theme, current }: Wish,
): Puzzle | undefined {
  const all = puzzles.list.filter(({ themes }) => !theme || themes?.includes(theme));
  const at = all.findIndex(({ id }) => id === current?.id);
  const others = [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))];
  const solved = new Set(solvedAmong(puzzles.list, attempts));
  const unsolved = others.filter((puzzle) => !solved.has(puzzle));

  const ordinary = attempts.filter((attempt) => !attempt.day);
  // A link to a theme is often followed from a puzzle that has just gone wrong, and must lead on.
  const begun = unfinished(theme ? [] : ordinary).flatMap(
    ({ id }) => unsolved.find((puzzle) => puzzle.id === id) ?? [],
  );

  const reserved = Array.from({ length: DAYS_RESERVED }, (_, later) =>
    puzzleOfDay(puzzles, addDays(day, later)),
  );
  const taken = new Set([...ordinary, ...reserved].map(({ id }) => id));
  const rating = Math.min(ratingOf(puzzles.list, attempts), EASIEST + RISE * solved.size);
  const gap = (puzzle: Puzzle): number => Math.abs(puzzle.rating - rating);
  const fresh = unsolved
    .filter(({ id }) => !taken.has(id))
    .sort((one, other) => gap(one) - gap(other));
  return begun.at(-1) ?? fresh.at(0) ?? unsolved.at(0) ?? others.at(0) ?? all.at(0);
}
