/** What a game gives the review page: its marks on the board, and its words for what analysis found. */
import type { FunctionComponent } from 'preact';
import type { Evaluation } from '../../games/analyst';
import type { MoveReview } from '../../games/reviewer';
import type { Move } from '../../games/traits';
import type { BoardProps } from './contract';

/** What is drawn on the board. The moves start from its position. */
export interface ReviewMarks {
  played?: Move;
  /** Whether `played` is an inaccuracy or worse. */
  atFault?: boolean;
  /** Absent while the player is still looking for it. */
  better?: Move;
  /** The analyst's comment on `played`, for drawing its idea. */
  comment?: unknown;
}

/** One of the few things that decide a game's matches. */
export interface Idea {
  /** A few words, which also serve as the name of a mistake: "A piece left to be jumped". */
  name: string;
  /** The address of its lesson. */
  lesson?: string;
  /** The address of puzzles or drills on it. */
  practice?: string;
}

export interface ReviewBoardProps<G> extends BoardProps<G> {
  marks: ReviewMarks;
  /** The move that the player is trying to improve on, for a board whose controls can start from it. */
  lastTry?: Move;
}

/** Its methods are given only its own game's evaluations and comments, and may say so in their types. */
export interface ReviewView<G> {
  Board: FunctionComponent<ReviewBoardProps<G>>;
  /** Whether a move may be made at any time. Otherwise the board takes one only when it is asked for. */
  explores?: boolean;
  /** How a position stands, in a few words: "Attackers win in 7". `after` is the practical chance that a fault left. */
  describe(evaluation: Evaluation, G: G, after?: number): string;
  /**
   * A sentence on a move that was made in `G`, if there is more to say than what it did. It may speak
   * only of the `marks` that are drawn.
   */
  explain(review: MoveReview, G: G, marks: ReviewMarks): string | undefined;
  /** The idea with this id, which may be a stored one that is no longer known. Its links may suit the `review`. */
  idea?(id: string, review?: MoveReview): Idea | undefined;
  /** Asks for a better move in `G`. */
  challenge(G: G): string;
  /** The words on the button that plays out the better line. By default it lists the moves. */
  lineLabel?(): string;
  /** One side's figures, in a few words. */
  summarise(moves: MoveReview[]): string;
}

/** An estimate is never shown as a certainty. */
const percentOf = (chance: number): number => Math.max(1, Math.min(99, Math.round(100 * chance)));

/** A chance, and what a move made of it if that shows: "89% → 12%". */
export function chanceChange(chance: number, after = chance): string {
  const [from, to] = [percentOf(chance), percentOf(after)];
  return to === from ? `${from}%` : `${from}% → ${to}%`;
}

/**
 * The chance of whichever side is ahead, and what a move made of it if that was worse for the mover.
 * Both arguments are the mover's chances.
 */
export function chanceAhead(chance: number, after = chance): string {
  const left = Math.min(chance, after);
  return chance >= 0.5 ? chanceChange(chance, left) : chanceChange(1 - chance, 1 - left);
}
