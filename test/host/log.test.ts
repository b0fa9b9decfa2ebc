// What the Worker logs when a game's error quotes a player.

import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { logGameError, withGameLogging } from '../../worker/host/log';

const HOSTILE = '\u001b[2J\u009b31m\u202e\u2028\u007f\r\n{"level":"forged"}\u{e0041}';
const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Cf}\p{Zl}]/u;

let lines: string[];
let stacks: string[];
let minutes = 0;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'], now: 60_000 * ++minutes });
  [lines, stacks] = [[], []];
  const report = (error: Error) => void stacks.push(`${error.stack}`);
  const spies = [
    vi.spyOn(globalThis, 'reportError').mockImplementation(report),
    vi
      .spyOn(console, 'error')
      .mockImplementation((line) => (line instanceof Error ? report(line) : void lines.push(line))),
  ];
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
});

function drawCard(card: string): Error {
  return new Error(`No card ${card}`);
}

test.for([
  ['letters', 'x'.repeat(15_000)],
  ['control characters', HOSTILE.repeat(400)],
  ['frames', '\n    at x (x.js:1:1)'.repeat(700)],
])('an error of 15,000 %s is short and printable, and keeps its place', ([, card]) => {
  logGameError('move', card, drawCard(card), { move: card });
  expect([lines.length, stacks.length]).toEqual([1, 1]);
  expect(lines[0].length).toBeLessThan(5000);
  expect(stacks[0].length).toBeLessThan(2100);
  const line = JSON.parse(lines[0]);
  expect(line.error).toMatch(/^No card /);
  for (const stack of [line.stack, stacks[0]]) expect(stack.split('\n')[1]).toContain('drawCard');
  for (const text of [lines[0], stacks[0], ...Object.values(line)])
    expect(text).not.toMatch(UNPRINTABLE);
});

test('so is whatever else a game throws, and what boardgame.io prints', () => {
  const circular = { self: {} };
  circular.self = circular;
  const long = HOSTILE.repeat(400);
  for (const thrown of [long, { long }, circular, 1n, undefined])
    logGameError('move', 'match', thrown);
  withGameLogging('match', () => console.error('ERROR:', `disallowed move: ${long}`));
  expect([lines.length, stacks.length]).toEqual([6, 5]);
  for (const text of [...lines, ...stacks]) {
    expect(text.length).toBeLessThan(1000);
    expect(text).not.toMatch(UNPRINTABLE);
  }
});

test('a match logs ten lines of a kind a minute and all matches sixty, and the last says so', () => {
  const fail = (matchID: string, event = 'move') => logGameError(event, matchID, drawCard('ace'));
  for (let count = 0; count < 100; count++) fail('noisy');
  expect([lines.length, stacks.length]).toEqual([10, 10]);
  expect(lines.map((line) => 'note' in JSON.parse(line)).indexOf(true)).toBe(9);
  for (let count = 0; count < 100; count++) fail(`match ${count}`);
  expect(lines).toHaveLength(60);
  fail('noisy', 'hook');
  vi.setSystemTime(60_000 * ++minutes);
  fail('noisy');
  expect(lines).toHaveLength(62);
});
