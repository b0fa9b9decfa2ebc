/** Finds the JSON in a record as people pass it around: under a title, in a code fence, edited. */
import JSON5 from 'json5';
import type { Reading } from '../games/contract';
import { text } from './text';

/**
 * The parser's memory grows with the number of arrays and objects, so they are counted first. A
 * real record at the size limit has a third as many.
 */
const MAX_CONTAINERS = 500_000;

/** Where the JSON starts, or -1 if the text has none. */
export function findJSON(written: string): number {
  return written.search(/\{\s*("|$)/);
}

function hasTooManyContainers(json: string): boolean {
  const opening = /[[{]/g;
  for (let count = 0; count <= MAX_CONTAINERS; count++) if (!opening.test(json)) return false;
  return true;
}

/** JSON5 forgives trailing commas, and says where it stopped in the same way in every browser. */
export function parseJSON(written: string): Reading<unknown> {
  const start = findJSON(written);
  const json = written
    .slice(start)
    .trimEnd()
    .replace(/\n[ \t]*```[^]*|```$/, '')
    // The parser would log a warning for every one of these line separators.
    .replace(/[\u2028\u2029]/g, ' ');
  if (hasTooManyContainers(json)) return { error: text().tooManyValues };
  try {
    return { value: JSON5.parse(json) };
  } catch (error) {
    const { message, lineNumber, columnNumber } = error as Error &
      Record<'lineNumber' | 'columnNumber', number>;
    const linesBefore = written.slice(0, start).split('\n');
    const line = lineNumber + linesBefore.length - 1;
    const column = columnNumber + (lineNumber === 1 ? linesBefore.at(-1)!.length : 0);
    const cutOff = message.includes('end of input');
    return { error: cutOff ? text().cutOff(line) : text().badJSON(line, column) };
  }
}
