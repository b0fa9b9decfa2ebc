// The handicap: a side plays with fewer than nine coins, and so has fewer to pocket.

import { COINS_A_SIDE } from './geometry';

/** With fewer, the ring of coins around the queen would have gaps. */
export const FEWEST_COINS = 3;

/** As `setupData` writes it: the coins of seat 0's side, then of seat 1's, such as `9-7`. */
export const HANDICAP = new RegExp(
  `^[${FEWEST_COINS}-${COINS_A_SIDE}]-[${FEWEST_COINS}-${COINS_A_SIDE}]$`,
);

export type SideCoins = [number, number];

export const NO_HANDICAP: Readonly<SideCoins> = [COINS_A_SIDE, COINS_A_SIDE];

/** Reads text that matches `HANDICAP`. Nine coins each is no handicap. */
export function parseHandicap(text: string | undefined): SideCoins | undefined {
  if (text === undefined || text === makeHandicap(NO_HANDICAP)) return undefined;
  const [first, second] = text.split('-').map(Number);
  return [first, second];
}

export function makeHandicap(coins: Readonly<SideCoins>): string {
  return coins.join('-');
}
