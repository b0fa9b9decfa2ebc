/** Milliseconds since 1970 have 13 digits until 2286. No other whole number in a fixture has. */
const TIMES = /(?<![\w.])\d{13}(?![\w.])/g;

export const DAY_MS = 86_400_000;

export function isTime(value: unknown) {
  return Number.isInteger(value) && String(value).length === 13;
}

/**
 * A copy of a fixture with every time moved by the same amount, as if it had been saved `ageMs`
 * ago. Otherwise its matches would expire and its clocks run out as the calendar moves.
 */
export function withAge<Fixture extends { savedAt: number }>(fixture: Fixture, ageMs = 0): Fixture {
  const shift = Date.now() - ageMs - fixture.savedAt;
  return JSON.parse(JSON.stringify(fixture).replace(TIMES, (time) => `${Number(time) + shift}`));
}
