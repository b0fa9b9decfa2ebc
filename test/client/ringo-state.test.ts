// Whatever `parseState` accepts must be safe for everything that the page does with a state.

import fc from 'fast-check';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { ringoView as view } from '../../client/games/ringo/view';
import { seededRandom } from '../../games/random';
import { ringoStrategy } from '../../games/ringo/bot/strategy';
import { allCells } from '../../games/ringo/cells';
import { findMove, movesOf, outcomeOf, play, seatToMove } from '../../games/ringo/match';
import {
  after,
  anyPositionSetup,
  anySetup,
  randomMatch,
  start,
  withField,
} from '../rules/ringo/helpers';

const REASONS = ['castle', 'points', 'fewer-moves', 'constructor', '__proto__', ''];

const anyValue = fc.oneof(
  fc.integer({ min: -1, max: 8 }),
  fc.constantFrom(...allCells(7), 'o'),
  fc.constantFrom('attackers', 'defenders', 'blocked', 'repetition', 'b1-b2', true, false),
  fc.constantFrom(undefined, null, 0.5, 1e8, '', [], {}, Array(1000).fill('b5')),
);

function pathsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [
    key,
    ...pathsIn(child).map((path) => `${key}.${path}`),
  ]);
}

function drawAndDescribe(G) {
  const position = { G, ctx: { currentPlayer: seatToMove(G) } };
  const step = { ...position, move: { name: 7, args: null } };
  const props = { position, viewpoint: '0', seat: '0', active: true, nameOf: String };
  const drawn = [
    h(view.Board, props),
    h(view.Board, { ...props, playout: { to: step, startsAt: 0 } }),
    h(view.SeatBadge, props),
    h(view.Standing, props),
    h(view.ScoreSheet, props),
  ];
  return [
    ...drawn.map((element) => renderToString(element)),
    ...REASONS.map((reason) => view.explain({ reason }, G)),
    view.notate(step),
    view.numberOf(step),
    view.narrate(step),
    view.goal(G, '1'),
    ...Object.values(view.tips(position, '1')).filter(Boolean),
    view.writePosition(G),
    view.moveList.write([step, step]),
  ].join('\n');
}

function expectUsable(G) {
  expect(drawAndDescribe(G)).not.toMatch(/undefined|NaN|Infinity|\[object|native code/);
  if (outcomeOf(G)) return;
  const { args } = ringoStrategy({ G }, { level: 3, random: seededRandom(1) });
  expect(movesOf(G)).toContainEqual(findMove(G, ...args));
  for (const move of movesOf(G)) expect(view.parseState(play(G, move), 2)).toHaveProperty('value');
}

test('a state with changed fields is refused, or can be drawn, described and played on', () => {
  const seeds = { seed: 1, numRuns: 20 };
  const states = fc
    .sample(fc.oneof(anySetup, anyPositionSetup), seeds)
    .map(randomMatch)
    .flatMap((match) => [
      match[0],
      match[match.length >> 1],
      match.at(-1),
      ...match.filter(({ leg, plies }) => leg === 2 && plies === 0),
    ]);
  const anyChanges = fc.array(fc.tuple(fc.nat(), anyValue), { minLength: 1, maxLength: 2 });
  let accepted = 0;
  fc.assert(
    fc.property(fc.constantFrom(...states), anyChanges, (original, changes) => {
      const changed = changes.reduce((G, [index, value]) => {
        const paths = pathsIn(G);
        return withField(G, paths[index % paths.length], value);
      }, original);
      const parsed = view.parseState(changed, 2);
      if ('error' in parsed) return;
      accepted++;
      expectUsable(parsed.value);
    }),
    { seed: 1, numRuns: 4000 },
  );
  expect(accepted).toBeGreaterThan(50);
});

test('steps that do not follow from each other are written, and the list is then refused', () => {
  const step = { G: after(start(), 'b5-a5'), ctx: {}, move: {} };
  const text = view.moveList.write([{ G: start() }, ...Array(15_000).fill(step)]);
  expect(text).toMatch(/7500\. b5-a5 b5-a5\n$/);
  expect(view.moveList.read(text).error).toContain('move 2: “b5-a5” is not legal');
});
