/** A repeatable stream of numbers in [0, 1). */
export type Random = () => number;

/** The same seed gives the same stream in every JavaScript engine. */
export function seededRandom(seed: string | number): Random {
  let state = 0x811c9dc5;
  for (const character of String(seed)) {
    state = Math.imul(state ^ character.charCodeAt(0), 0x01000193);
  }
  // A counter, hashed so that similar seeds give unrelated streams.
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 0x100000000;
  };
}

export function pick<Item>(items: readonly Item[], random: Random): Item {
  return items[Math.floor(random() * items.length)];
}

/** Close to a standard normal variate, from sums alone: `log` and `cos` differ between engines. */
export function normal(random: Random): number {
  let sum = 0;
  for (let term = 0; term < 12; term++) sum += random();
  return sum - 6;
}
