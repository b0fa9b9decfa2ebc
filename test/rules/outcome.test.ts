import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readOutcome } from '../../games/outcome';
import { winnersOf } from '../../games/traits';

const read = (gameover: unknown) => readOutcome({ gameover, numPlayers: 3 });

test.each([
  [{ winner: '1' }, ['1']],
  [{ winner: 0 }, ['0']],
  [{ winner: '0', winners: 2 }, ['0']],
  [{ winner: '0', draw: false }, ['0']],
  [{ winner: [2, '0', 2] }, ['2', '0']],
  [{ winners: ['1', 'Ada', 2] }, ['1', '2']],
  ['2', ['2']],
  [{ draw: true, winner: null }, []],
  ['draw', []],
])('%j is won by %j', (gameover, winners) => {
  expect(winnersOf(read(gameover)!)).toEqual(winners);
});

test.each(
  [
    [undefined, null, true, false, 0, 1, '', 'done', ['0', '1'], {}, { winners: 2 }],
    [null, 'white', '3', -1, 0.5, '01', { id: '0' }, []].map((winner) => ({ winner })),
  ]
    .flat()
    .map((gameover) => [gameover]),
)('%j names no result', (gameover) => {
  expect(read(gameover)).toBeUndefined();
});

test('an outcome that is well formed reads as it is, with the game’s own fields', () => {
  const won = { winner: '1', winners: ['1', '2'], reason: 'resignation', by: '0', score: [3, 4] };
  const drawn = { draw: true, reason: 'repetition' };
  expect([read(won), read(drawn)]).toStrictEqual([won, drawn]);
});

test('whatever the fields hold, an outcome names only seats, and reads the same again', () => {
  const value = fc.oneof(fc.jsonValue(), fc.nat(4), fc.array(fc.nat(4).map(String)));
  const fields = { winner: value, winners: value, draw: value, reason: value, by: value };
  const gameover = fc.record(fields, { requiredKeys: [] });
  const outcomes = fc.sample(gameover, { seed: 1, numRuns: 500 }).flatMap((one) => read(one) ?? []);
  expect(outcomes.length).toBeGreaterThan(100);
  for (const outcome of outcomes) {
    for (const seat of [...winnersOf(outcome), outcome.by ?? '0']) expect(seat).toMatch(/^[012]$/);
    expect(outcome.reason).toBeTypeOf('string');
    expect(read(outcome)).toEqual(outcome);
  }
});
