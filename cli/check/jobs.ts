// What passes between the command and the process that runs the game.

import type { NamedPlay as Play } from '../../protocol/trials';

export type { Play };

/** Where the game is. */
export interface GameSource {
  file: string;
  /** The value of `--game`. */
  wanted?: string;
  /** The site gives it a `bot`, so it has one without `ai.enumerate`. */
  hasOwnBot?: boolean;
  /** The value of `--moves`. */
  movesFile?: string;
}

/** All that decides a match's first state and its random choices. */
export interface Start {
  numPlayers: number;
  setupData?: unknown;
  seed: string | number;
  /** The seed wins even over the game's own, as a saved match's must. */
  overridesSeed?: boolean;
}

/** A match to play: at random, or with those plays of `script` that fit when their turn comes. */
export interface MatchJob {
  start: Start;
  script?: Play[];
  seconds?: number;
}

export interface GameFacts {
  name: string;
  /** boardgame.io's version. */
  version: string;
  minPlayers?: number;
  maxPlayers?: number;
  moveNames: string[];
  /** Nothing lists its moves. */
  isGuessed: boolean;
  takesSetupData: boolean;
  /** The default, from the file's `about`. */
  setupData?: unknown;
  /** Whether moves are written `(G, ctx)`, as before boardgame.io 0.50. */
  hasOldMoves: boolean;
  /** The game's own seed, which a host uses in every match. */
  seed?: string | number;
}

/** The game's process had to be ended, or ended by itself. */
type FatalKind = 'hang' | 'crash';
type StepKind = 'throw' | 'refused' | 'not-json' | 'not-reproducible' | 'differs';
type PositionKind = 'dead-end' | 'view' | 'enumerate';

export interface Issue {
  /** A `guess` is a warning of what a player could send. */
  kind: FatalKind | StepKind | PositionKind | 'warning' | 'guess';
  /** Tells this from others of its kind, where no place in the source does. */
  id: string;
  message: string;
  stack?: string;
  /** No wrong argument can be its cause. */
  isCertain?: boolean;
  /** Where two runs differ, if they do so only in a plugin's state. */
  pluginPath?: string;
}

export const isFault = ({ kind }: Issue): boolean => kind !== 'warning' && kind !== 'guess';

export const isFatal = ({ kind }: Issue): boolean => kind === 'hang' || kind === 'crash';

/** An issue and the way to it. */
export interface Finding extends Issue {
  plays: Play[];
  /** Whether the last play, or the setup if there is none, led to no state. */
  failed: boolean;
}

/** The result of a `gameover` that names no seat and no draw. */
export const NO_SEAT = 'no seat named';

export type Ending =
  /** `results` has the seats that won, or `draw`, or `NO_SEAT`. */
  | { type: 'over'; results: string[] }
  /** `validateSetupData` refused the match. */
  | { type: 'rejected'; reason: string }
  /** At the host's limit of moves, at the time limit, or where there is no move to try. */
  | { type: 'endless' | 'out-of-time' | 'stopped' };

export interface PlayedMatch<Found = Finding> {
  ending: Ending;
  length: number;
  /** The names of the listed moves that were tried, or of the guessed ones that were played. */
  reached: string[];
  /** Of a guessed match: the guesses, and those of its plays that were moves. */
  guessed?: { guesses: number; moves: number };
  findings: Found[];
  /** What this match and all before it show to leak. */
  leaks: string[];
}

/** A play as it would be called, such as `move("b5", "b4")` or `events.endTurn()`. None is the setup. */
export function describeCall(play?: Play): string {
  if (!play) return 'setup';
  const text = play.args.map((arg) => JSON.stringify(arg)).join(', ');
  const shown = text.length > 100 ? `${text.slice(0, 99)}…` : text;
  return `${play.type === 'event' ? 'events.' : ''}${play.name}(${shown})`;
}

/** The same for two plays that differ at most in their seat. */
export function callKey({ type, name, args }: Play): string {
  return JSON.stringify([type, name, args]);
}
