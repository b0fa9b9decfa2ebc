/**
 * Checks a record from a file or from browser storage: its shape, its options and the bounds of
 * every position. What passes is safe to show. Whether its moves are legal is checked in read.ts.
 */
import * as v from 'valibot';
import { parseWith } from '../../games/parse';
import type { TableGame } from '../../games/traits';
import { nestsWithin } from '../../protocol/json';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { RECORD_VERSION, type MatchRecord, type Step } from '../../protocol/record';
import type { GameView, Reading } from '../games/contract';
import { makeStepParser, playerSchema } from './parse-step';
import { text } from './text';

/** How much of the file's own text an error repeats. */
const MAX_QUOTE_LENGTH = 100;

const formatSchema = v.object({
  format: v.literal('tavolo-record'),
  version: v.pipe(v.number(), v.integer(), v.minValue(1)),
});

/** It names every field that is kept, so whatever else a file holds is left behind. */
const recordSchema = v.object({
  format: v.literal('tavolo-record'),
  version: v.literal(RECORD_VERSION),
  game: v.string(),
  setupData: v.optional(
    v.pipe(
      v.unknown(),
      v.check((data) => nestsWithin(data, DEFAULT_LIMITS.nesting)),
    ),
  ),
  players: v.pipe(v.array(playerSchema), v.nonEmpty(), v.maxLength(DEFAULT_LIMITS.seats)),
  viewer: v.nullish(v.pipe(v.string(), v.regex(/^(0|[1-9]\d*)$/))),
  steps: v.pipe(v.array(v.unknown()), v.nonEmpty()),
});

/** A record whose steps have yet to be checked by its game. */
type UncheckedRecord = v.InferOutput<typeof recordSchema>;

export function quote(written: string): string {
  return written.length > MAX_QUOTE_LENGTH ? `${written.slice(0, MAX_QUOTE_LENGTH)}…` : written;
}

/** Reads what every record has in common, which says whose game it is. */
export function parseRecordHeader(input: unknown): Reading<UncheckedRecord> {
  if (!v.is(formatSchema, input)) return { error: text().notARecord };
  if (input.version > RECORD_VERSION) return { error: text().newer(input.version, RECORD_VERSION) };
  const record = parseWith(recordSchema, input);
  return 'error' in record ? { error: text().badField(record.error.field) } : record;
}

function setupError(game: TableGame, { players, setupData }: UncheckedRecord): string | undefined {
  const { minPlayers = 1, maxPlayers = Infinity } = game;
  if (players.length < minPlayers || players.length > maxPlayers) return text().badField('players');
  const cause = game.validateSetupData?.(setupData, players.length);
  return cause ? text().badSetup(quote(cause)) : undefined;
}

/** Checks the rest of a record by its game's own bounds. */
export function parseRecordOf(view: GameView, record: UncheckedRecord): Reading<MatchRecord> {
  if (record.game !== view.game.name) return { error: text().badField('game') };
  if (Number(record.viewer) >= record.players.length) return { error: text().badField('viewer') };
  const error = setupError(view.game, record);
  if (error) return { error };

  const parseStep = makeStepParser(view, record.players.length);
  const steps: Step[] = [];
  for (const [index, input] of record.steps.entries()) {
    const step = parseStep(input);
    if ('error' in step) {
      const path = ['steps', `${index}`, step.error.field].filter(Boolean).join('.');
      return { error: text().badStep(index, quote(path)) };
    }
    steps.push(step.value);
  }
  return { value: { ...record, steps } };
}

/** Checks a whole record of a game that is already known. */
export function parseRecord(view: GameView, input: unknown): Reading<MatchRecord> {
  const header = parseRecordHeader(input);
  return 'error' in header ? header : parseRecordOf(view, header.value);
}
