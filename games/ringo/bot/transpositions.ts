import { isProven } from './scores';

export const MISS = 0;
export const AT_LEAST = 1;
export const AT_MOST = 2;
export const EXACT = AT_LEAST | AT_MOST;

/** Two megabytes. */
const MAX_ENTRIES = 1 << 18;

/**
 * Results of positions searched before. An entry packs a move, bound, depth and score in 32 bits.
 */
export class TranspositionTable {
  private readonly slots: Int32Array;
  private readonly mask: number;

  /** Most positions are leaves, which are not stored, so a small search gets a small table. */
  constructor(positions: number) {
    let entries = 64;
    while (entries < positions / 4 && entries < MAX_ENTRIES) entries *= 2;
    this.slots = new Int32Array(2 * entries);
    this.mask = entries - 1;
  }

  find(address: number, key: number): number {
    const slot = 2 * (address & this.mask);
    return this.slots[slot] === key ? this.slots[slot + 1] : MISS;
  }

  store(address: number, key: number, entry: number): void {
    const slot = 2 * (address & this.mask);
    this.slots[slot] = key;
    this.slots[slot + 1] = entry;
  }
}

/** A proven result is stored by its distance from the position, which may recur at another ply. */
export function makeEntry(
  move: number,
  bound: number,
  depth: number,
  score: number,
  ply: number,
): number {
  const stored = isProven(score) ? score + (score > 0 ? ply : -ply) : score;
  return move | (bound << 9) | (depth << 11) | (stored << 17);
}

export function moveOf(entry: number): number {
  return entry & 0x1ff;
}

export function boundOf(entry: number): number {
  return (entry >> 9) & EXACT;
}

export function depthOf(entry: number): number {
  return (entry >> 11) & 0x3f;
}

export function scoreOf(entry: number, ply: number): number {
  const stored = entry >> 17;
  return isProven(stored) ? stored - (stored > 0 ? ply : -ply) : stored;
}
