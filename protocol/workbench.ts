// What the three parts of `tavolo dev` tell each other: its host (worker/dev), its server
// (cli/dev) and its pages (client/workbench). No built site imports this file.

import type { PlayerID } from 'boardgame.io';
import * as v from 'valibot';
import type { ExportedStep, MatchExport, SeatPlay } from './export';
import { playSchema, positionSchema, setupSchema } from './match-file';
import type { SourcePlace, WrittenPosition } from './match-file';

export type WholeState = NonNullable<ExportedStep['state']>;

export type MatchSetup = Pick<MatchExport, 'numPlayers' | 'setupData' | 'seed'>;

/** A seat, or `'spectator'`. */
export type ViewerID = PlayerID;

/** A throw or a refusal, as the code that met it knows it. */
export interface RawFault {
  /** The author's code threw, or a play was not taken, or it was taken but has done harm. */
  kind: 'threw' | 'refused' | 'warned';
  /** What was running, if not a move or the setup. */
  source?: 'view' | 'bot' | 'board' | 'prediction';
  message: string;
  viewer?: ViewerID;
  play?: SeatPlay;
  /** The step at which a replay stopped. */
  stateID?: number;
  stack?: string;
  /** The text of the move's function, by which it is found when no stack leads into it. */
  moveCode?: string;
}

export interface Fault extends Omit<RawFault, 'stack' | 'moveCode'> {
  /** In the author's source, innermost first. */
  places: SourcePlace[];
}

// Between the server and the host.

/** A match to play again from its start. */
export interface Script extends MatchSetup {
  /** Written over what `setup` gives. */
  start?: WrittenPosition;
  /** What leads to each further step: a play, the author's edit, or an ending by the table. */
  steps: ({ play: SeatPlay } | { edit: WrittenPosition } | { gameover: unknown })[];
  /** By seat. */
  credentials: string[];
}

export type HostCommand =
  | { type: 'load'; script: Script }
  | { type: 'seek'; stateID: number }
  /** Drops the steps after this one. */
  | { type: 'cut'; stateID: number }
  | { type: 'bot'; seat: PlayerID; level: number }
  | { type: 'ping' };

export type HostEvent =
  /** The next step of the script that is being loaded. */
  | { type: 'replayed'; state: WholeState }
  /** The match has a new last step. */
  | { type: 'played'; stateID: number; play?: SeatPlay; state: WholeState; playoutMs: number }
  /** The match has been moved to this step. */
  | { type: 'moved'; stateID: number }
  /** A seat's play was not taken. */
  | { type: 'fault'; fault: RawFault }
  /** The answer to a command. */
  | { type: 'done'; fault?: RawFault };

// Between the server and the workbench's page.

const MAX_LAG_MS = 4000;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

export const commandSchema = v.variant('type', [
  v.object({ type: v.literal('new-match'), ...v.partial(setupSchema, ['seed']).entries }),
  v.object({ type: v.literal('seek'), stateID: count }),
  // Drops the steps after the cursor. Until then, no seat can move at an earlier step.
  v.object({ type: v.literal('play-on') }),
  // Drops them too, and plays on from this position.
  v.object({ type: v.literal('edit'), position: positionSchema }),
  // Writes the match where `tavolo check --replay` finds it.
  v.object({ type: v.literal('save') }),
  // Takes the replayed states for the recorded ones, and drops the steps that no longer play.
  v.object({ type: v.literal('accept') }),
  v.object({ type: v.literal('keep-start'), keep: v.boolean() }),
  // Brings back the match as it was before it was last replaced or cut short.
  v.object({ type: v.literal('restore') }),
  v.object({ type: v.literal('bot'), seat: v.string(), level: v.nullable(v.number()) }),
  v.object({ type: v.literal('pause-bots'), paused: v.boolean() }),
  v.object({ type: v.literal('lag'), ms: v.pipe(count, v.maxValue(MAX_LAG_MS)) }),
  v.object({ type: v.literal('drop'), viewer: v.string(), dropped: v.boolean() }),
  v.object({ type: v.literal('dismiss'), viewer: v.string() }),
  v.object({ type: v.literal('admit-guests') }),
]);

export type Command = v.InferOutput<typeof commandSchema>;

export interface StepSummary {
  play?: SeatPlay;
  edited?: boolean;
  /** Against the state that was recorded when the step was played. */
  status: 'same' | 'differs' | 'unreached';
}

export interface MatchSummary extends MatchSetup {
  steps: StepSummary[];
  /** The step that the host is at. */
  cursor: number;
  /** The states at the cursor, before it, and as recorded if that differs. None if setup failed. */
  state?: WholeState;
  before?: WholeState;
  recorded?: WholeState;
  /** Why the replay stopped. */
  failure?: Fault;
  /** What `tavolo check` found in an opened file. */
  report?: string;
  /** The file that the match has been saved to, as it is now. */
  savedAs?: string;
  /** The match was replayed, and nothing has been played since. */
  replayed: boolean;
  keepsStart: boolean;
  canRestore: boolean;
}

export interface ViewerSummary {
  id: ViewerID;
  /** The viewer's own page. Whoever has this path has the seat, and no more. */
  path: string;
  bot?: number;
  dropped: boolean;
  fault?: Fault;
}

export interface GameSummary {
  name: string;
  minPlayers: number;
  maxPlayers: number;
  botLevels: number[];
  hasSpectators: boolean;
}

export interface WorkbenchState {
  file: string;
  /** Why the files as last saved are not running. The match goes on under the ones before. */
  problem?: string;
  game?: GameSummary;
  match?: MatchSummary;
  viewers: ViewerSummary[];
  /** Changes when the viewers' pages must load again. */
  version: string;
  lagMs: number;
  botsPaused: boolean;
  /** Where other devices can open a viewer's path. Absent until the author has asked for that. */
  guestOrigins?: string[];
}

// Between the server and a viewer's page.

export interface ViewerStatus {
  /** Stands for the match's id in the viewer's addresses, and is the seat's credentials. */
  key: string;
  /** Absent for the spectator. */
  playerID?: PlayerID;
  version: string;
  dropped: boolean;
}

/** The workbench's page, as a seat's page in one of its frames sees it. */
export interface WorkbenchWindow {
  positions?: { save(): WholeState; restore(position: unknown): void };
}

/** What the author's code threw in the page. */
export const pageFaultSchema = v.object({
  source: v.picklist(['board', 'prediction']),
  message: v.string(),
  play: v.optional(playSchema),
  stack: v.optional(v.string()),
});

export type PageFault = v.InferOutput<typeof pageFaultSchema>;
