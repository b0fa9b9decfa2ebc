import { readFileSync } from 'node:fs';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { describe, expect, test, vi } from 'vitest';
import { carromView as view } from '../../client/games/carrom/view';
import { Carrom } from '../../games';
import { seatToMove, shootersSpans } from '../../games/carrom/board';
import { carromStrategy } from '../../games/carrom/bot/strategy';
import { checkMove } from '../../games/carrom/checks';
import { sensibleMoves } from '../../games/carrom/enumerate';
import { place, strike } from '../../games/carrom/play';
import { outcomeOf } from '../../games/carrom/rulebook';
import { parseSetup } from '../../games/carrom/setup';
import { FINISHES, LENGTHS } from '../../games/carrom/state';
import { nearestWithin } from '../../games/carrom/striker';
import { seededRandom } from '../../games/random';
import { black, FOUL, queen, start, TAP, white } from '../rules/carrom/helpers';
import { LAYOUTS, strokeCase } from '../rules/carrom/layouts';

const pick = (items, random) => items[Math.floor(random() * items.length)];
const play = (G, { name, args }) => (name === 'place' ? place : strike)(G, args[0]);
const viaJson = (value) => JSON.parse(JSON.stringify(value));
const readJson = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));

/** Mostly pots, so that boards end, mixed with fouls, misses and wild hits. */
function randomMove(G, random) {
  if (G.placings.length > 0 || random() < 0.6) return pick(sensibleMoves(G), random);
  const wild = { x: 450 * random() - 225, vx: 5600 * random() - 2800, vy: 2800 };
  const stroke = pick([FOUL, TAP, wild], random);
  return { name: 'strike', args: [{ ...stroke, x: nearestWithin(shootersSpans(G), stroke.x) }] };
}

function playOut(first, nextMove) {
  const states = [first];
  while (!outcomeOf(states.at(-1))) states.push(play(states.at(-1), nextMove(states.at(-1))));
  return states;
}

const row = (make, y) => Array.from({ length: 9 }, (_, index) => make(35 * index - 140, y));
const WALL = Array.from({ length: 8 }, (_, index) => black(65 * index - 227.5, 252.6));
const OPEN = [queen(0, 0), white(300, 300), black(-300, 300)];

const SETUPS = [
  ...LENGTHS.map((length) => ({ length, guide: false })),
  ...Object.keys(LAYOUTS).map((layout) => ({ pieces: strokeCase(layout, 1).pieces })),
  {
    pieces: [...row(white, 0), ...row(black, 99)],
    queen: 'pending',
    dues: { white: 99, black: 2 },
  },
  { pieces: [...row(white, 0), black(0, 99)], queen: 'black', opened: { white: true } },
];

/** `CARROM_PLAYOUTS=100` makes this a long run. */
const SEEDS = Number(process.env.CARROM_PLAYOUTS ?? 1);

const REACHED = ['simple', 'icf'].flatMap((rules) => {
  const random = seededRandom(rules);
  const starts = SETUPS.flatMap((setup) =>
    [2, 4].map((seats) => start({ ...setup, rules }, seats)),
  );
  const open = start({ rules, pieces: OPEN });
  return [
    ...Array(SEEDS)
      .fill(starts)
      .flat()
      .flatMap((first) => playOut(first, (G) => randomMove(G, random))),
    // The longest match there is: 27 boards, all stalled.
    ...playOut(start({ rules, length: 'match' }), () => ({ name: 'strike', args: [TAP] })).slice(
      -2,
    ),
    // The board ends while a coin waits to be placed.
    strike({ ...open, idleStrokes: 59 }, FOUL),
    // The next player has no place for the striker.
    strike(start({ rules, pieces: [...WALL, queen(0, 0), white(99, 0)] }), TAP),
  ];
});

describe('parseState gives back', () => {
  test('every state of seeded matches, by both rules and with every option', { timeout: 0 }, () => {
    for (const G of REACHED) {
      expect(view.parseState(viaJson(G), G.numPlayers)).toEqual({ value: G });
    }
    const seen = (read) => [...new Set(REACHED.map(read))];
    expect(seen((G) => G.last?.verdict?.ending?.finish)).toEqual(
      expect.arrayContaining(FINISHES.filter((finish) => finish !== 'both-cleared')),
    );
    expect(seen((G) => G.placings.length)).toEqual(expect.arrayContaining([1, 2]));
    expect(seen((G) => G.last?.racked)).toEqual(expect.arrayContaining(['next-board', 'no-room']));
    expect(seen((G) => G.sheet.flat().length)).toContain(27);
  });

  test('the states of a released record and of a released stored match', () => {
    const { steps } = readJson('./fixtures/carrom-v1.json');
    const { rows } = readJson('../host/fixtures/carrom-format-1.json');
    const stored = rows.filter(({ id }) => id >= 0).map(({ body }) => JSON.parse(body).state);
    for (const { G } of [...steps, ...stored]) expect(view.parseState(G, 2)).toEqual({ value: G });
  });

  test('a state without its unknown fields, at any depth', () => {
    const G = strike(start({ rules: 'icf', pieces: OPEN }), FOUL);
    const padded = JSON.parse(JSON.stringify(G).replaceAll('{', '{"extra":[1],'));
    expect(view.parseState(padded, 2)).toEqual({ value: G });
  });

  test('pieces that rounding has left a hair inside each other, the frame or a pocket', () => {
    const hair = 1e-5;
    const edgy = [white(31.8 - hair, 0), white(354.1 + hair, 0), black(347.75, 325.5 + hair)];
    const G = start({ pieces: [queen(0, 0), ...edgy] });
    expect(view.parseState(G, 2)).toEqual({ value: G });
  });
});

/** A copy of `G` with the field at a dotted path replaced. */
function withField(G, path, value) {
  const copy = structuredClone(G);
  const keys = path.split('.');
  keys.slice(0, -1).reduce((parent, key) => parent[key], copy)[keys.at(-1)] = value;
  return copy;
}

describe('parseState refuses', () => {
  const G = strike(start({ rules: 'icf', pieces: OPEN }), TAP);
  const placing = { kind: 'white', seat: 1 };
  const board = { finish: 'stalled', winner: null, points: 0 };
  const fieldOf = (state, numPlayers = 2) => view.parseState(state, numPlayers).error?.field;

  test.each([
    ['numPlayers', 4],
    ['rules', 'ICF'],
    ['shooter', 2],
    ['breaker', 0.5],
    ['breakTries', 4],
    ['breakTries', 1],
    ['idleStrokes', -1],
    ['dues.white', 1e8],
    ['queen', 'pending'],
    ['pieces', Array(100_000).fill(G.pieces[0])],
    ['pieces', G.pieces.slice(0, 2)],
    ['pieces.1', { ...G.pieces[1], x: 400 }],
    ['pieces.1', { ...G.pieces[1], x: Infinity }],
    ['pieces.1', { ...G.pieces[1], x: 347, y: 347 }],
    ['pieces.1', { ...G.pieces[1], x: 0, y: 0 }],
    ['pieces.1.id', 0],
    ['pieces.1.id', 10],
    ['placings', Array(3000).fill(placing)],
    ['placings', Array(9).fill(placing)],
    ['sheet', []],
    ['sheet', [[], [], [], []]],
    ['sheet.0', Array(10).fill(board)],
    ['last.move', 'resign'],
    ['last.ms', 1e9],
    ['last.stroke', { ...TAP, vy: 1e9 }],
    ['last.stroke', { ...TAP, x: 1e9 }],
    ['last.fell', Array(21).fill('white')],
    ['last.verdict.ruling', 'constructor'],
    ['last.verdict.returns.black', 10],
  ])('a bad %s, and names it (%#)', (path, value) => {
    expect(fieldOf(withField(G, path, value))).toBe(path);
  });

  test.each([0, 3, 300_000, NaN])('%d players', (numPlayers) => {
    expect(fieldOf({ ...G, numPlayers }, numPlayers)).toBe('numPlayers');
  });

  test.each([null, undefined, 7, 'G'])('%j', (junk) => {
    expect(fieldOf(junk)).toBe('');
  });

  test('a list that is too long without reading it', () => {
    const pieces = Object.defineProperty(Array(20), 0, { get: () => expect.unreachable() });
    expect(fieldOf({ ...G, pieces })).toBe('pieces');
  });

  test('a state with no legal move', () => {
    const walled = start({ pieces: [...WALL, queen(0, 0), white(99, 0)] });
    expect(fieldOf({ ...walled, shooter: 1 })).toBe('pieces');
    const racked = start({ rules: 'icf' });
    // The queen moves from the centre into the gap that a white coin has left.
    const pieces = racked.pieces.with(3, { ...racked.pieces[3], id: 0, kind: 'queen' }).slice(1);
    expect(fieldOf({ ...racked, pieces, placings: [placing] })).toBe('placings');
  });
});

function pathsIn(value, prefix = '') {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => [
    prefix + key,
    ...pathsIn(member, `${prefix}${key}.`),
  ]);
}

const JUNK = [undefined, null, true, -1, 0, 1, 2, 3, 9, 60, 0.5, 1e9, NaN, '', 'toString', [], {}];
const valueAt = (G, path) => path.split('.').reduce((parent, key) => parent?.[key], G);

/** Replaces one field: with junk, a near value, or what another real state has there. */
function mutate(G, random) {
  const path = pick(random() < 0.5 ? Object.keys(G) : pathsIn(G), random);
  const old = valueAt(G, path);
  const borrowed = valueAt(pick(REACHED, random), path);
  let near = borrowed;
  if (typeof old === 'number') near = old + pick([-1, 1, 60 * random() - 30], random);
  if (Array.isArray(old)) near = pick([old.slice(1), [...old, ...old], old.toReversed()], random);
  const value = pick([pick(JUNK, random), near, borrowed, borrowed], random);
  return withField(G, path, structuredClone(value));
}

vi.stubGlobal('matchMedia', () => ({ matches: false }));

/** Draws, describes and plays on `G`, as a page does when it follows `before` in a record. */
function useEverywhere(G, before, random) {
  const gameover = outcomeOf(G);
  const position = { G, ctx: { gameover, currentPlayer: `${seatToMove(G)}` } };
  const step = { ...position, move: { name: pick(['place', 'x'], random), args: [null] } };
  const playoutMs = Carrom.table.playoutMs(G);
  expect(playoutMs).toBeLessThan(12_000);

  const props = { position, seat: '1', viewpoint: '1', nameOf: String };
  const playout = { to: step, startsAt: performance.now() - random() * playoutMs };
  const shown = [
    ...[view.Board, view.SeatBadge, view.Standing, view.ScoreSheet].map((part) => h(part, props)),
    h(view.Board, { ...props, position: { G: before, ctx: {} }, playout }),
  ].map((element) => renderToString(element));
  const reason = pick([gameover?.reason ?? '', 'constructor', '__proto__'], random);
  const said = [view.notate(step), view.narrate(step), view.explain({ reason, points: 7 }, G)];
  expect([...shown, ...said, view.writePosition(G)].join()).not.toMatch(
    /undefined|NaN|Infinity|\[object|native code/,
  );

  if (gameover) return;
  const level = pick([1, 1, 1, 3], random);
  for (const move of [carromStrategy(position, { level, random }), randomMove(G, random)]) {
    expect(checkMove(G, move)).toBeUndefined();
    expect(view.narrate({ G: play(G, move) })).not.toContain('undefined');
  }
}

test('a mutated state is refused, or is safe for every use', { timeout: 0 }, () => {
  const runs = 1000 * SEEDS;
  let accepted = 0;
  for (let seed = 0; seed < runs; seed++) {
    const random = seededRandom(seed);
    const before = pick(REACHED, random);
    let mutant = mutate(before, random);
    while (random() < 0.4) mutant = mutate(mutant, random);
    const { value: G } = view.parseState(mutant, before.numPlayers);
    if (!G) continue;
    accepted++;
    expect(() => useEverywhere(G, before, random), `seed ${seed}`).not.toThrow();
  }
  expect(accepted / runs).toBeGreaterThan(0.2);
});

test('junk for a position or for setupData is refused in a few words', () => {
  const texts = ['1', ' ', '_', '.', 'e', '\u0301', 'w1', '*due-w9'].flatMap((unit) =>
    [1990, 1e6].map((size) => `q1${unit.repeat(size / unit.length)}!`),
  );
  const long = 'x'.repeat(1e6);
  const setups = [
    long,
    { pieces: Array(100_000).fill(white(0, 0)) },
    { pieces: [{ kind: long }] },
    { dues: { [long]: 1 } },
    Object.fromEntries(Array.from({ length: 100_000 }, (_, key) => [key, key])),
  ];
  const errors = [
    ...texts.map((text) => view.readPosition(text).error),
    ...setups.map((setup) => parseSetup(setup).error.message),
  ];
  expect(errors.filter((error) => !(error.length < 120))).toEqual([]);
});
