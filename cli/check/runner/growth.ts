// Notices a state that grows with every move. A board that fills up is not meant.

import type { Issue } from '../jobs';
import { isContainer, pathTo } from './values';
import { parseState } from './rules';

const LEAST_MOVES = 20;
const LEAST_BYTES = 10_000;
/** In a match that did not end, smaller growth counts too, once the match is this long. */
const LONG_MATCH = 500;

const sizeOf = (value: unknown): number => JSON.stringify(value)?.length ?? 0;

/** The deepest path that holds most of the growth from `first` to `last`. */
function growingPath(first: unknown, last: unknown, path = ''): string {
  if (!isContainer(last)) return path;
  const before = isContainer(first) ? first : {};
  const most = 0.75 * (sizeOf(last) - sizeOf(first));
  const key = Object.keys(last).find((each) => sizeOf(last[each]) - sizeOf(before[each]) > most);
  return key === undefined ? path : growingPath(before[key], last[key], pathTo(path, key));
}

/** Whether each quarter of the match added at least a tenth of all the growth. */
function isSteady(sizes: number[]): boolean {
  const at = (quarter: number): number => sizes[Math.floor((quarter * (sizes.length - 1)) / 4)];
  return [0, 1, 2, 3].every((quarter) => at(quarter + 1) - at(quarter) >= (at(4) - at(0)) / 10);
}

export class GrowthWatch {
  readonly #sizes: number[] = [];
  #first = '';
  #last = '';

  add(json: string): void {
    this.#sizes.push(json.length);
    this.#first ||= json;
    this.#last = json;
  }

  warning(ended: boolean): Issue | undefined {
    const moves = this.#sizes.length - 1;
    const [from, to] = [this.#first.length, this.#last.length];
    const isMuch = to - from >= (ended || moves < LONG_MATCH ? LEAST_BYTES : moves);
    if (moves < LEAST_MOVES || !isMuch || !isSteady(this.#sizes)) return undefined;
    const path = growingPath(parseState(this.#first), parseState(this.#last));
    const message =
      `The state keeps growing: from ${from} to ${to} bytes in ${moves} moves` +
      (path && `, mostly in ${path}`);
    return { kind: 'warning', id: 'growth', message };
  }
}
