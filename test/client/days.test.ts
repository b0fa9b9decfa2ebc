import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { hasBegun, streaksOf } from '../../client/games/practice/days';
import { calendar, loadDaysDone, markDayDone, today } from '../../client/storage/daily';

const stored = new Map();
vi.stubGlobal('localStorage', {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, text) => stored.set(key, text),
});
beforeEach(() => stored.clear());
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** Sets the clock, and the time zone to the offset that `time` ends in. */
function at(time: string) {
  vi.setSystemTime(time);
  vi.spyOn(Date.prototype, 'getTimezoneOffset').mockReturnValue(-60 * Number(time.slice(-6, -3)));
}

function solveAt(time: string) {
  at(time);
  markDayDone('ringo', today());
}

const streak = () => streaksOf(loadDaysDone('ringo'), today()).current;

test('Monday morning and Tuesday evening in Los Angeles are two days in a row', () => {
  solveAt('2027-01-04T08:00-08:00');
  solveAt('2027-01-05T18:00-08:00');
  expect(loadDaysDone('ringo')).toEqual(['2027-01-04', '2027-01-05']);
  expect(streak()).toBe(2);
});

test('a streak is not broken while today is open, and the longest is kept', () => {
  const days = ['2026-03-01', '2026-02-24', '2026-02-25', '2026-02-26', '2026-02-28', 'damaged'];
  const streaks = ['01', '02', '03'].map((day) => streaksOf(days, `2026-03-${day}`));
  expect(streaks.map(({ current }) => current)).toEqual([2, 2, 0]);
  expect(streaks[2]).toEqual({ current: 0, longest: 3, total: 5 });
});

test('a streak of mornings in Tokyo, counted in UTC, goes on by the local calendar', () => {
  const value = ['2027-01-02', '2027-01-03'];
  stored.set('tavolo:days-done:ringo', JSON.stringify({ version: 1, value }));
  solveAt('2027-01-05T08:00+09:00');
  expect(streak()).toBe(4);

  // From then on, a day that is missed is missed.
  at('2027-01-07T08:00+09:00');
  expect(streak()).toBe(0);
});

test('a link opens once its day has begun anywhere', () => {
  at('2027-01-04T18:00-08:00');
  expect(['04', '05', '06'].map((day) => hasBegun(`2027-01-${day}`))).toEqual([true, true, false]);
});

test.each([
  ['Pacific/Auckland', '2027-01-02'],
  ['America/Los_Angeles', '2027-01-01'],
])('a page that is rendered for %s has the day there', (timeZone, day) => {
  vi.setSystemTime('2027-01-01T20:00Z');
  calendar.timeZone = timeZone;
  onTestFinished(() => {
    calendar.timeZone = undefined;
  });
  expect(today()).toBe(day);
});
