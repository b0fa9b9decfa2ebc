import { expect, test } from 'vitest';
import { readAbout } from '../../cli/author/about';
import { plainCard } from '../../client/author/card';
import { CARDS, findCard } from '../../client/games';
import { describeMatch } from '../../client/games/describe';
import { minutesOf, strongerSeatOf } from '../../client/games/presets';
import { presetsProblem } from '../../protocol/preset-problems';

const ringo = findCard('ringo');

test('the site’s own cards pass the check of an author’s presets', () => {
  for (const card of CARDS)
    expect(presetsProblem(card.options(), card.presets?.() ?? [])).toBeUndefined();
});

test.for([
  [undefined, '0', 7, []],
  [{ attackers: 7, legs: 1 }, '0', 7, []],
  [{ attackers: 6 }, undefined, 7, ['Even']],
  [{ attackers: 6, rings: 6 }, '0', 7, ['Attackers: 6', 'Rings: 6']],
  [{ attackers: 5 }, '1', 7, ['Attackers: 5']],
  [{ legs: 2 }, undefined, 15, ['Fair match']],
  [{ legs: 2, attackers: 4 }, undefined, 15, ['Match: Fair match', 'Attackers: 4']],
  [{ position: 'any' }, undefined, 7, []],
])('Ringo with %j has the stronger seat %s, and takes %i min', ([setupData, seat, time, words]) => {
  expect(strongerSeatOf(ringo, setupData)).toBe(seat);
  expect(minutesOf(ringo, setupData ?? {})).toBe(time);
  expect(describeMatch(ringo, { numPlayers: 2, setupData })).toEqual(words);
});

test('a plain `about` gives presets, a length and a stronger seat', () => {
  const cardOf = (about) => ({ ...plainCard(readAbout({ about })), playerCounts: [2] });
  const go = cardOf({
    options: [{ field: 'size', label: 'Size', choices: [9, 13] }],
    presets: [
      { label: 'Quick', help: 'A small board.', minutes: 10 },
      { label: { en: 'Long', it: 'Lunga' }, help: 'More room.', minutes: 40, setup: { size: 13 } },
    ],
    strongerSeat: [{ seat: 1, when: { size: 9 } }],
  });
  expect(describeMatch(go, { numPlayers: 2, setupData: { size: 13 } })).toEqual(['Long']);
  expect([minutesOf(go, {}), minutesOf(go, { size: 13 })]).toEqual([10, 40]);
  expect([strongerSeatOf(go, {}), strongerSeatOf(go, { size: 13 })]).toEqual(['1', undefined]);

  const nim = cardOf({ minutes: 2, strongerSeat: 0 });
  expect([minutesOf(nim, {}), strongerSeatOf(nim, undefined)]).toEqual([2, '0']);
});
