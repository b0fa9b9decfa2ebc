import JSON5 from 'json5';
import * as v from 'valibot';
import { RECORD_VERSION, type MatchRecord } from '../../protocol/record';
import type { Reading } from '../games/contract';
import { text } from './text';

const Seat = v.pipe(v.string(), v.digits());

const Header = v.object({
  format: v.literal('tavolo-record'),
  version: v.pipe(v.number(), v.integer(), v.minValue(1)),
});

/** It names every field that is kept, so whatever else a file holds is left behind. */
const RecordShape = v.object({
  ...Header.entries,
  game: v.string(),
  setupData: v.optional(v.unknown()),
  players: v.pipe(
    v.array(v.object({ name: v.optional(v.string()), bot: v.optional(v.number()) })),
    v.nonEmpty(),
  ),
  steps: v.pipe(
    v.array(
      v.object({
        move: v.optional(
          v.object({ name: v.string(), args: v.array(v.unknown()), playerID: Seat }),
        ),
        G: v.nonNullish(v.unknown()),
        ctx: v.looseObject({ numPlayers: v.number(), turn: v.number(), currentPlayer: Seat }),
      }),
    ),
    v.nonEmpty(),
  ),
});

/** Where the JSON starts, if there is any: a title or a code fence may come before it. */
export function findJSON(written: string): number {
  return written.search(/\{\s*("|$)/);
}

function parseJSON(written: string): Reading<unknown> {
  const start = findJSON(written);
  // Blanked, not cut, so that lines and columns are counted as in the file.
  const json =
    written.slice(0, start).replace(/[^\n]/g, ' ') +
    written.slice(start).trimEnd().replace(/```$/, '');
  try {
    return { value: JSON.parse(json) };
  } catch {
    // JSON5 is slow, but it forgives hand edits and says where it stopped in every browser.
  }
  try {
    return { value: JSON5.parse(json) };
  } catch (error) {
    const { message, lineNumber, columnNumber } = error as Error &
      Record<'lineNumber' | 'columnNumber', number>;
    const cutOff = message.includes('end of input');
    return { error: cutOff ? text().cutOff(lineNumber) : text().badJSON(lineNumber, columnNumber) };
  }
}

/** Reads the shape of a JSON record. Whether its moves are legal is another matter. */
export function parseRecord(written: string): Reading<MatchRecord> {
  const json = parseJSON(written);
  if ('error' in json) return json;
  if (!v.is(Header, json.value)) return { error: text().notARecord };
  if (json.value.version > RECORD_VERSION)
    return { error: text().newer(json.value.version, RECORD_VERSION) };
  const record = v.safeParse(RecordShape, json.value, { abortEarly: true });
  if (!record.success) return { error: text().badField(v.getDotPath(record.issues[0]) ?? '') };
  return { value: record.output as unknown as MatchRecord };
}
