/** What follows from a player's attempts: their rating, their next puzzle, and their run of days. */
import type { Puzzle } from '../../../games/puzzles';
import { DAY_MS } from '../../storage/daily';
import type { Attempt } from '../../storage/puzzle-attempts';

/** Near the easiest puzzles. */
const FIRST_RATING = 700;
/** The most that one puzzle moves the rating. It falls from the first to the second as puzzles add up. */
const FIRST_STEP = 160;
const LEAST_STEP = 40;
/** The puzzles of this many days, from today on, are not given out early. */
const DAYS_RESERVED = 30;

export function puzzleOfDay(list: Puzzle[], day: string, daysLater = 0): Puzzle {
  return list.at((Date.parse(day) / DAY_MS + daysLater) % list.length)!;
}

export function isFlawless({ marks }: Attempt): boolean {
  return marks.every((mark) => mark === 'found');
}

/** An Elo rating. The first result at each puzzle counts: a win if it is solved with no mistake or hint. */
export function ratingOf(list: Puzzle[], attempts: Attempt[]): number {
  const unrated = new Map(list.map((puzzle) => [puzzle.id, puzzle.rating]));
  let rating = FIRST_RATING;
  let step = FIRST_STEP;
  for (const attempt of attempts) {
    const opposed = unrated.get(attempt.id);
    if (opposed === undefined || (!attempt.solved && isFlawless(attempt))) continue;
    unrated.delete(attempt.id);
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

/** The unsolved puzzle nearest the player's rating. With none left, any but the `current` one. */
export function nextPuzzle(
  list: Puzzle[],
  attempts: Attempt[],
  day: string,
  current?: Puzzle,
): Puzzle {
  const solved = new Set(solvedAmong(list, attempts));
  const reserved = Array.from({ length: DAYS_RESERVED }, (_, later) =>
    puzzleOfDay(list, day, later),
  );
  const open = list.filter(
    (puzzle) => puzzle !== current && !solved.has(puzzle) && !reserved.includes(puzzle),
  );
  const rating = ratingOf(list, attempts);
  const gap = (puzzle: Puzzle): number => Math.abs(puzzle.rating - rating);
  const following = list[((current ? list.indexOf(current) : -1) + 1) % list.length];
  return open.sort((one, other) => gap(one) - gap(other)).at(0) ?? following;
}
