// The addresses of the practice table.

import type { Piece } from '../../../../games/carrom/geometry';
import { makeLayout } from '../../../../games/carrom/practice/layout';

export const OVERVIEW_PATH = '/practice/carrom';

export function freePath(pieces?: readonly Piece[]): string {
  return `${OVERVIEW_PATH}/free${pieces ? `?layout=${makeLayout(pieces)}` : ''}`;
}

export function dailyPath(day?: string): string {
  return `${OVERVIEW_PATH}/daily${day ? `?day=${day}` : ''}`;
}

export function drillPath(id: string): string {
  return `${OVERVIEW_PATH}/${id}`;
}

/** The end of a link, without the punctuation of the sentence that it stood in. */
export function withoutPunctuation(value: string): string {
  return value.replace(/[\s.,;:!?…'"”’»)\]>]{1,20}$/, '');
}
