/** What a game gives its page at `/learn/<game>`, besides its rules. */
import type { FunctionComponent, VNode } from 'preact';
import type { Mistake, Puzzle } from '../../games/puzzles';
import type { BoardProps } from './contract';

/** Something to do, as a link with a picture or a symbol. */
export interface Activity {
  href: string;
  title: string;
  about: string;
  /** How far this person has come. */
  progress?: string;
  picture: VNode;
}

/** An idea in a few sentences, and a puzzle that it solves. */
export interface StrategyLesson {
  title: string;
  paragraphs: string[];
  /** Its first theme is the one that the lesson teaches. */
  puzzle: Puzzle;
  /** Said once the puzzle is solved. */
  moral: string;
}

/** A game's puzzles. The site supplies their pages, the puzzle of the day and the player's rating. */
export interface PuzzleSet<G> {
  list: Puzzle[];
  /** Picks the puzzle of a day, as `puzzleByWeekday` does. By default they take turns, in order. */
  ofDay?(list: Puzzle[], day: string): Puzzle;
  themeName?(theme: string): string;
  /** A sentence on a mistake that the game's judge has found. It does not name the right move. */
  explainMistake?(mistake: Mistake): string;
  /** In place of the match's board: one that can also draw a mistake, on the position that shows it. */
  Board?: FunctionComponent<BoardProps<G> & { mistake?: Mistake }>;
  lessons(): StrategyLesson[];
  /** Tells a newcomer, in a sentence, which pieces are theirs and what they play for. */
  explainGoal(G: G, goal: Puzzle['goal']): string;
  /** Starts a Web Worker that exposes the game's `PuzzleJudge` through Comlink. */
  startJudge(): Worker;
  /** A position as a small picture that fills a square box. */
  Picture: FunctionComponent<{ G: G }>;
}

export interface Learning<G> {
  puzzles?: PuzzleSet<G>;
  /** The task of the day, for a game in which that is not a puzzle. */
  daily?(day: string): Activity;
  /** Pages that the game draws itself, such as a practice table. */
  activities?(): Activity[];
}
