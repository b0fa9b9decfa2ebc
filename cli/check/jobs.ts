// What the command asks of the process that runs the game, and what it gets back.

import type { PlayerID } from 'boardgame.io';
import type { ExportedStep } from '../../protocol/export';

export interface Play {
  type: 'move' | 'event';
  name: string;
  args: unknown[];
  playerID: PlayerID;
}

/** All that decides a match's first state and its random choices. */
export interface Start {
  numPlayers: number;
  setupData: unknown;
  seed: string | number;
  /** The seed wins even over the game's own, as a saved match's must. */
  overridesSeed?: boolean;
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

export type FaultKind =
  | 'throw'
  | 'dead-end'
  | 'refused'
  | 'not-json'
  | 'not-reproducible'
  | 'view'
  | 'enumerate'
  | 'differs'
  | 'hang'
  | 'crash';

export interface Issue {
  /** A `guess` is a warning of what a player could send. */
  kind: FaultKind | 'warning' | 'guess';
  /** Tells this from others of its kind, where no place in the source does. */
  id: string;
  message: string;
  stack?: string;
  /** No wrong argument can be its cause. */
  isCertain?: boolean;
  /** Where two runs differ, if they do so only in a plugin's state. */
  pluginPath?: string;
}

/** An issue and the way to it. */
export interface Finding extends Issue {
  plays: Play[];
  /** Whether the last play, or the setup if there is none, led to no state. */
  failed: boolean;
}

export type Ending =
  | { type: 'over'; winners: PlayerID[]; draw: boolean }
  /** `validateSetupData` refused the match. */
  | { type: 'rejected'; reason: string }
  /** At the host's limit of moves, at the time limit, or where there is no move to try. */
  | { type: 'endless' | 'out-of-time' | 'stopped' };

export interface PlayedMatch {
  ending: Ending;
  length: number;
  /** The names of the listed moves that were tried, or of the guessed ones that were played. */
  reached: string[];
  /** Of a guessed match: the guesses, and those of its plays that were moves. */
  guessed?: { guesses: number; moves: number };
  findings: Finding[];
}

export interface Replayed {
  /** Up to the first difference. */
  steps: ExportedStep[];
  finding?: Finding;
}

export interface Jobs {
  load(job: {
    url: string;
    file: string;
    wanted?: string;
    hasOwnBot?: boolean;
    /** The value of `--moves`. */
    movesFile?: string;
  }): Promise<GameFacts>;
  /** Gives the guesser the text of the author's files, or a saved match. */
  study(job: { source?: string; steps?: ExportedStep[] }): null;
  /** Plays at random, or plays those of `script` that the game lists when their turn comes. */
  play(job: { start: Start; script?: Play[]; seconds?: number }): PlayedMatch;
  /** What all the matches so far show to leak. */
  leaks(job: object): Issue[];
  /** Plays the steps again, and compares each with its state if it has one. */
  replay(job: { start: Start; steps: ExportedStep[] }): Replayed;
}

export type JobName = keyof Jobs;
export type JobOf<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;

export type Reply<Result> =
  | { result: Result }
  | { error: { message: string; stack?: string; isUsage: boolean } };

/** A play as it would be called, such as `move("b5", "b4")` or `events.endTurn()`. */
export function describeCall({ type, name, args }: Play): string {
  const text = args.map((arg) => JSON.stringify(arg)).join(', ');
  const shown = text.length > 100 ? `${text.slice(0, 99)}…` : text;
  return `${type === 'event' ? 'events.' : ''}${name}(${shown})`;
}

/** The same for two plays that differ at most in their seat. */
export function callKey({ type, name, args }: Play): string {
  return JSON.stringify([type, name, args]);
}
