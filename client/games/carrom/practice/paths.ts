// The addresses of the practice table.

import type { Piece } from '../../../../games/carrom/geometry';
import { makeLayout } from '../../../../games/carrom/practice/layout';
import { text } from './text';

export const OVERVIEW_PATH = '/practice/carrom';

export function backToOverview(): { href: string; label: string } {
  return { href: OVERVIEW_PATH, label: text().back };
}

export function freePath(pieces?: readonly Piece[]): string {
  return `${OVERVIEW_PATH}/free${pieces ? `?layout=${makeLayout(pieces)}` : ''}`;
}

export function dailyPath(day?: string): string {
  return `${OVERVIEW_PATH}/daily${day ? `?day=${day}` : ''}`;
}

export function drillPath(id: string): string {
  return `${OVERVIEW_PATH}/${id}`;
}
