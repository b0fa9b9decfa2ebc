// Sets of pieces are bit masks of their indices. `for (; set; set = withoutLowest(set))` walks one.

export function lowest(set: number): number {
  return 31 - Math.clz32(set & -set);
}

export function withoutLowest(set: number): number {
  return set & (set - 1);
}
