import { expect, test } from 'vitest';
import { carromCard } from '../../client/games/carrom/card';
import { explain, narrate } from '../../client/games/carrom/text/narrate';
import { notate } from '../../client/games/carrom/text/notate';
import { gamesFor, usualTerms } from '../../client/games/terms';
import { Carrom } from '../../games';
import { leave, strike } from '../../games/carrom/play';
import { outcomeOf } from '../../games/carrom/rulebook';
import { changedOptions, playerCountsOf } from '../../protocol/presets';
import { black, FOUL, pot, queen, start, white } from '../rules/carrom/helpers';

const COIN = black(200, 150);
const REST = [white(-60, 0), white(60, 0)];
const wonBySeat0 = (...kinds) => kinds.map((kind) => ({ kind, seat: 0 }));

test.each([
  [{}, 'Black coin pocketed: 10 points, shoot again', 'Ada: straight +10'],
  [
    { queen: 'pending', pieces: [COIN, ...REST, white(0, 60)] },
    'Queen covered: 60 points, shoot again',
    'Ada: queen covered +60',
  ],
  [
    { won: wonBySeat0('white') },
    'Striker pocketed: 20 points lost, one coin returns',
    'Ada: foul −20',
    FOUL,
  ],
])('a stroke for points is told with what it scored (%#)', (setup, sentence, note, stroke?) => {
  const G = start({ rules: 'points', pieces: [COIN, ...REST, queen(0, 0)], ...setup }, 3);
  const step = { G: strike(G, stroke ?? pot(G, COIN)) };
  expect([narrate(step), notate(step, { G }, () => 'Ada')]).toEqual([sentence, note]);
});

test('the last stroke promises no other, and the result has every score', () => {
  const won = wonBySeat0('queen', 'white', 'white');
  const setup = { rules: 'points', target: 100, queen: 'covered', won };
  const before = start(
    {
      ...setup,
      won: [...won, ...Array(4).fill({ kind: 'white', seat: 2 })],
      pieces: [COIN, ...REST],
    },
    3,
  );
  const G = strike(before, pot(before, COIN));
  expect(narrate({ G })).toBe('Black coin pocketed: 10 points');
  expect(explain(outcomeOf(G), G)).toBe('100 points reached: 100–80–0');
});

test('the result leaves out the points of a leader who resigned', () => {
  const won = [...wonBySeat0('queen'), { kind: 'white', seat: 1 }];
  const G = leave(start({ rules: 'points', queen: 'covered', won, pieces: [COIN] }, 3), 0);
  expect(explain(outcomeOf(G), G)).toBe('The leader cannot be caught: 20–0');
});

test('the rules take whatever can be chosen among the options', () => {
  const options = carromCard.options();
  const setups = options.reduce(
    (all, { field, choices }) =>
      all.flatMap((setup) => choices.map(({ value }) => ({ ...setup, [field]: value }))),
    [{}],
  );
  const refusals = setups.flatMap((chosen) => {
    const setup = changedOptions(options, chosen);
    const counts = playerCountsOf({ ...carromCard, playerCounts: [2, 4] }, setup);
    return counts.flatMap((count) => Carrom.validateSetupData(setup, count) ?? []);
  });
  expect(refusals).toEqual([]);
});

test('three who want another game are offered Carrom for points', () => {
  const three = { least: 3, most: 3 };
  expect(gamesFor(three).map((card) => usualTerms(card, three))).toEqual([
    { gameName: 'carrom', numPlayers: 3, setupData: { rules: 'points', target: 100 } },
  ]);
});
