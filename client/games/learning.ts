/** What a game gives its page at `/learn/<game>`, besides its rules. */
import type { FunctionComponent, VNode } from 'preact';
import type { Puzzle } from '../../games/puzzles';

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
  puzzle: Puzzle;
  /** Said once the puzzle is solved. */
  moral: string;
}

/** A game's puzzles. The site supplies their pages, the puzzle of the day and the player's rating. */
export interface PuzzleSet<G> {
  /** In the order in which they are the puzzle of the day. */
  list: Puzzle[];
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
