// The parts of a match's file, as `tavolo check` and the workbench read them.

import type { State } from 'boardgame.io';
import * as v from 'valibot';
import { DEFAULT_LIMITS } from './limits';

const playerID = v.string();

export const playSchema = v.variant('type', [
  v.object({
    type: v.picklist(['move', 'event']),
    name: v.string(),
    args: v.array(v.unknown()),
    playerID,
  }),
  v.object({ type: v.picklist(['undo', 'redo']), playerID }),
]);

export const setupSchema = v.object({
  numPlayers: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(DEFAULT_LIMITS.seats)),
  setupData: v.optional(v.unknown()),
  seed: v.union([v.string(), v.number()]),
});

/** A position as an author writes it. What it leaves out of `ctx` and `plugins` stays as it is. */
export const positionSchema = v.pipe(
  v.object({
    G: v.unknown(),
    ctx: v.optional(
      v.looseObject({
        numPlayers: v.optional(setupSchema.entries.numPlayers),
        currentPlayer: v.optional(playerID),
        playOrder: v.optional(v.array(v.union([playerID, v.number()]))),
        phase: v.nullish(v.string()),
        activePlayers: v.nullish(v.record(playerID, v.nullable(v.string()))),
      }),
    ),
    plugins: v.optional(v.record(v.string(), v.looseObject({}))),
  }),
  v.transform((position) => position as WrittenPosition),
);

export interface WrittenPosition extends Partial<Pick<State, 'plugins'>> {
  G: unknown;
  ctx?: Partial<State['ctx']>;
}

/** Where in the author's source a match has gone wrong. */
export interface SourcePlace {
  /** From the working directory. */
  file: string;
  /** Counted from 1, as is `column`. */
  line: number;
  column: number;
  /** The source's text on that line, trimmed. */
  code: string;
}
