// A set of pieces is a bit mask of their indices. To visit each, take `lowest(set)` in the loop
// `for (; set; set = withoutLowest(set))`.

export function lowest(set: number): number {
  return 31 - Math.clz32(set & -set);
}

export function withoutLowest(set: number): number {
  return set & (set - 1);
}
