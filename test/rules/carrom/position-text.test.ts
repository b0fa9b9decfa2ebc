import { expect, test } from 'vitest';
import { colourOf, shootersEdge } from '../../../games/carrom/board';
import { sensibleMoves } from '../../../games/carrom/enumerate';
import { strike } from '../../../games/carrom/play';
import { makePosition, parsePosition } from '../../../games/carrom/position-text';
import { outcomeOf } from '../../../games/carrom/rulebook';
import { seenFrom } from '../../../games/carrom/seats';
import { black, FOUL, queen, start, TAP, white } from './helpers';

const TEXT = 'q0_0w-120.5_88b40_300';
const PIECES = [queen(0, 0), white(-120.5, 88), black(40, 300)];

test('a position is written plainly, with nothing that a URL would escape', () => {
  expect(makePosition(start({ pieces: PIECES }))).toBe(TEXT);
  const marked = makePosition({
    ...strike(start(), { x: 9, vx: 0, vy: 900 }),
    dues: { white: 2, black: 0 },
  });
  expect(new URLSearchParams({ position: marked }).toString()).toBe(`position=${marked}`);
});

test.each([TEXT, '\uFEFF Q 0,0; W −120.50, 88\r\nB +40 300 \n', 'q0_0, w–120.5_88, b4e1_300.'])(
  '%j is read',
  (text) => {
    expect(parsePosition(text)).toEqual({ value: { pieces: PIECES } });
  },
);

test.each([
  ['', 'queen-count', 'needs one queen'],
  ['q0_0w-120.5', 'unreadable', '"w-120.5" at character 5'],
  [`${TEXT}*lucky`, 'unreadable', '"*lucky"'],
  [`${TEXT}w1_1`, 'overlap', 'overlaps'],
  [`${TEXT}w1e999_0`, 'bad-option', 'finite'],
  ['q'.repeat(1e6), 'too-long', 'at most 2000'],
])('bad text is refused with the cause (%#)', (text, code, cause) => {
  expect(parsePosition(text).error).toEqual({ code, message: expect.stringContaining(cause) });
});

test('dues and the right to the queen are kept, from the shooter’s side', () => {
  const G = {
    ...start(),
    shooter: 1,
    dues: { white: 2, black: 0 },
    opened: { white: false, black: true },
  };
  expect(start(parsePosition(makePosition(G)).value)).toMatchObject({
    dues: { white: 0, black: 2 },
    opened: { white: true, black: false },
  });
});

test('a coin that waits to be placed is put on the board', () => {
  const waiting = strike(start({ rules: 'icf', pieces: PIECES }), FOUL);
  expect(waiting.placings).toHaveLength(1);
  expect(parsePosition(makePosition(waiting)).value.pieces).toHaveLength(4);
});

test('every stroke of a doubles board does the same from its position’s text', () => {
  const layout = (G, edge, own) =>
    seenFrom(edge, G.pieces)
      .map(({ kind, x, y }) => `${kind === own} ${x.toFixed(1)} ${y.toFixed(1)}`)
      .sort();
  const queens = new Set();
  let G = strike(start({}, 4), { x: 60, vx: -700, vy: 3900 });
  for (let strokes = 0; !outcomeOf(G); strokes++) {
    const stroke = {
      ...sensibleMoves(G)[0].args[0],
      ...(strokes % 4 === 3 && { vx: 0, vy: TAP.vy }),
    };
    const copy = strike(start(parsePosition(makePosition(G)).value), stroke);
    const next = strike(G, stroke);
    expect(copy.last.verdict.ruling).toBe(next.last.verdict.ruling);
    expect(layout(copy, 0, 'white')).toEqual(layout(next, shootersEdge(G), colourOf(G, G.shooter)));
    queens.add(G.queen);
    G = next;
  }
  expect(queens.size).toBeGreaterThanOrEqual(3);
});
