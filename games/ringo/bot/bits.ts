// A band holds three rings in one number: one byte for each ring, the innermost lowest, and one
// bit for each sector. At 24 bits it stays a small integer in every JavaScript engine.

export const BAND_CELLS = 24;
export const RING = 0xff;
export const NEUTRAL = 0x010101;

// The next four rotate each ring: `clockwise` gives each cell the bit of its clockwise neighbour.

export function clockwise(band: number): number {
  return ((band >> 1) & 0x7f7f7f) | ((band & 0x010101) << 7);
}

export function anticlockwise(band: number): number {
  return ((band & 0x7f7f7f) << 1) | ((band >> 7) & 0x010101);
}

export function sideways(band: number): number {
  return clockwise(band) | anticlockwise(band);
}

/** Ring 1 only. */
export function opposite(band: number): number {
  return ((band & 0x0f) << 4) | ((band & 0xf0) >> 4);
}

const BIT_COUNTS = new Uint8Array(1 << 12);
for (let bits = 1; bits < BIT_COUNTS.length; bits++) {
  BIT_COUNTS[bits] = BIT_COUNTS[bits >> 1] + (bits & 1);
}

export function count(band: number): number {
  return BIT_COUNTS[band & 0xfff] + BIT_COUNTS[band >> 12];
}

export function countRing(band: number, ringInBand: number): number {
  return BIT_COUNTS[(band >> (8 * ringInBand)) & RING];
}

export function lowestBit(band: number): number {
  return 31 - Math.clz32(band & -band);
}
