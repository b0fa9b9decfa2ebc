import { afterEach, expect, test, vi } from 'vitest';
import { arena } from '../../../lab/arena';
import { fit } from '../../../lab/arena/fit';
import { formatShare } from '../../../lab/arena/stats';

afterEach(() => vi.restoreAllMocks());

async function run(command) {
  const lines = [];
  vi.spyOn(console, 'log').mockImplementation((line) => lines.push(line));
  vi.spyOn(process.stderr, 'write').mockImplementation(() => true);
  await arena(command.split(' '));
  return lines.join('\n');
}

test('each bot is credited with its own games, from both seats', async () => {
  const report = await run('ringo 2 random --games 4');
  expect(report).toMatch(/won-drawn-lost +4-0-0 +0-0-4/);
  expect(report).toMatch(/from seat 1 +2-0-0 +0-0-2/);
});

test('level 1 loses to a player that looks two plies ahead', async () => {
  const report = await run('ringo two-ply 1 --games 6');
  expect(Number(/won-drawn-lost +(\d+)/.exec(report)[1])).toBeGreaterThan(3);
});

test('the ladder has a row for each step, with the results of that pair', async () => {
  const options = '--games 4';
  const rows = (await run(`ladder ringo --from 1.2 --to 1.75 ${options}`)).split('\n').slice(3);
  const [, record] = /won-drawn-lost +(\S+)/.exec(await run(`ringo 1.75 1.5 ${options}`));
  expect(rows.map((row) => row.split(/ +/).slice(0, 4))).toEqual([
    ['3', '1.5', '1.25', expect.any(String)],
    ['4', '1.75', '1.5', record],
  ]);
});

test.each([
  ['ladder', /one game/],
  ['ladder chess', /no game "chess"/],
  ['ladder ringo --to 6', /--to takes a level/],
  ['ladder ringo --from 3 --to 2', /two steps/],
  ['ringo 1 2 --to 3', /belong to "arena ladder"/],
  ['ringo 1', /a game and two bots/],
  ['chess 1 2', /no game "chess"/],
  ['ringo 1 6', /No bot "6"/],
  ['ringo 1 mcts:many', /iterations/],
  ['ringo 1 2 --set legs=3', /legs must be/],
  ['ringo 1 2 --set legs', /NAME=VALUE/],
  ['ringo 1 2 --games 0', /--games/],
])('"%s" is refused with the cause', async (command, cause) => {
  await expect(run(command)).rejects.toThrow(cause);
});

test("intervals are Wilson's", () => {
  expect(formatShare(10, 10)).toBe('100.0% (72.2–100.0%)');
  expect(formatShare(0, 10)).toBe('0.0% (0.0–27.8%)');
  expect(formatShare(30, 40)).toBe('75.0% (59.8–85.8%)');
});

test('fitting recovers the weights behind its samples', () => {
  const samples = Array.from({ length: 2000 }, (_, index) => {
    const features = [index % 3, (index % 5) - 2];
    return { features, value: Math.tanh(0.3 * features[0] - 0.2 * features[1]) };
  });
  expect(fit(samples)).toEqual([expect.closeTo(0.3, 2), expect.closeTo(-0.2, 2)]);
});
