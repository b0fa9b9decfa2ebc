// The handicap: the weaker side plays with fewer than nine coins, and so has fewer to pocket.

/**
 * The coins of seat 0's side, then of seat 1's. They leave the rack in opposite pairs, which keeps
 * it balanced.
 */
export const HANDICAPS = ['9-9', '9-7', '9-5', '9-3', '7-9', '5-9', '3-9'] as const;
export type Handicap = (typeof HANDICAPS)[number];

export type SideCoins = [number, number];

/** Nine coins each is no handicap. */
export function parseHandicap(handicap: Handicap = '9-9'): SideCoins | undefined {
  if (handicap === '9-9') return undefined;
  const [first, second] = handicap.split('-').map(Number);
  return [first, second];
}

/** Undefined if no handicap gives the sides these coins. */
export function makeHandicap(coins: readonly number[]): Handicap | undefined {
  return HANDICAPS.find((handicap) => handicap === coins.join('-'));
}
