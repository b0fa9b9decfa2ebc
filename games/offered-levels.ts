// The levels that a host or a site offers, as a list. A list of whole numbers offers just those,
// since its bots may know no others. A list with a fraction in it offers its whole range.

import type { Level } from './strategy';

function isRange(levels: readonly Level[]): boolean {
  return !levels.every(Number.isInteger);
}

export function offersLevel(levels: readonly Level[], level: Level): boolean {
  if (!isRange(levels)) return levels.includes(level);
  return typeof level === 'number' && level >= Math.min(...levels) && level <= Math.max(...levels);
}

/** For an error message: `1, 2, 9`, or `1 to 5`. */
export function describeLevels(levels: readonly Level[]): string {
  return isRange(levels) ? `${Math.min(...levels)} to ${Math.max(...levels)}` : levels.join(', ');
}
