import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseState } from '../../../games/ringo/parse-state';
import record from '../../client/fixtures/ringo-v1.json';
import storedMatch from '../../host/fixtures/ringo-format-1.json';
import {
  after,
  anyPositionSetup,
  anySetup,
  position,
  randomMatch,
  start,
  withField,
} from './helpers';

const FAIR = { legs: 2, position: position('c1 d2', 'f2 e3') };
const FIRST_LEG = 'd2-e2 f2xd2';
const REPETITION = 'c1-b1 e3-e4 b1-c1 e4-e3 c1-b1 e3-e4 b1-c1 e4-e3';
const STATES = {
  start: start(),
  opening: after(start(), 'b5-b4 b1-b2'),
  'second leg': after(start(FAIR), FIRST_LEG),
  finished: after(start(FAIR), `${FIRST_LEG} ${REPETITION}`),
};

test('every state of any match comes back equal', () => {
  fc.assert(
    fc.property(fc.oneof(anySetup, anyPositionSetup), fc.nat(), (setup, seed) => {
      for (const G of randomMatch(setup, seed)) expect(parseState(G, 2)).toEqual({ value: G });
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('the states that the release wrote come back equal', () => {
  const rows = storedMatch.rows.filter(({ id }) => id >= 0);
  for (const { G } of [...record.steps, ...rows.map(({ body }) => JSON.parse(body).state)]) {
    expect(parseState(G, 2)).toEqual({ value: G });
  }
});

test.each(['extra', 'options.extra', 'board.extra', 'lastMove.extra', 'finishedLegs.0.extra'])(
  'the unknown field %s is dropped',
  (path) => {
    expect(parseState(withField(STATES.finished, path, 1), 2).value).toStrictEqual(STATES.finished);
  },
);

test.each([
  ['start', 'options.rings', 1e8, 'options.rings'],
  ['start', 'options.legs', 'n/a', 'options.legs'],
  ['start', 'options.position', 'A'.repeat(100), 'options.position'],
  ['second leg', 'options.position', `${FAIR.position}\n`, 'options.position'],
  ['second leg', 'options.rings', 6, 'options.position'],
  ['start', 'leg', 2, 'leg'],
  ['start', 'board.attackers', Array(100_000).fill('b5'), 'board.attackers'],
  ['start', 'board.attackers.0', 'z9', 'board.attackers.0'],
  ['start', 'board.attackers.0', 'b6', 'board'],
  ['start', 'board.attackers.0', 'b1', 'board'],
  ['start', 'board.castle', 1e8, 'board.castle'],
  ['start', 'lost.attackers', 1e8, 'lost.attackers'],
  ['start', 'lost.defenders', 1, 'lost'],
  ['opening', 'plies', 1e8, 'plies'],
  ['opening', 'plies', 3, 'plies'],
  ['opening', 'quietMoves', Array(100_000).fill('b1-b2'), 'quietMoves'],
  ['opening', 'quietMoves.0', 'b1', 'quietMoves'],
  ['opening', 'lastMove', null, 'lastMove'],
  ['opening', 'lastMove.to', 'c2', 'lastMove'],
  ['opening', 'lastMove.captured', 'c6', 'lastMove'],
  ['second leg', 'finishedLegs', [], 'finishedLegs'],
  ['second leg', 'finishedLegs.0.winner', 'attackers', 'finishedLegs.0'],
  ['second leg', 'finishedLegs.0.moves', -1, 'finishedLegs.0.moves'],
  ['finished', 'finishedLegs.length', 1, 'finishedLegs'],
  ['finished', 'finishedLegs.1.reason', 'fifty-moves', 'finishedLegs'],
])('case %#: in the state "%s", a bad %s is refused', (name, path, value, field) => {
  expect(parseState(STATES[name], 2)).toEqual({ value: STATES[name] });
  expect(parseState(withField(STATES[name], path, value), 2).error.field).toBe(field);
});

test('a state needs all its fields, and two players', () => {
  const { board, options } = STATES.start;
  expect(parseState({ board, options }, 2).error.field).toBe('leg');
  expect(parseState(null, 2).error.field).toBe('');
  expect(parseState(STATES.start, 3).error.field).toBe('numPlayers');
});
