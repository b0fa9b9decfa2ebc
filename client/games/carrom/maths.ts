export const DEGREE = Math.PI / 180;

export function degrees(radians: number): number {
  return radians / DEGREE;
}

/** The same direction, between −π and π. */
export function wrapAngle(radians: number): number {
  return Math.atan2(Math.sin(radians), Math.cos(radians));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
