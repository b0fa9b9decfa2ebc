import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { resultText } from '../../client/games/carrom/practice/daily-text';
import { withoutPunctuation } from '../../client/games/practice/links';
import { isDay } from '../../client/games/practice/days';
import { KINDS, type Piece } from '../../games/carrom/geometry';
import { layoutOfDay, parOf, type Run, scoreOf, startRun } from '../../games/carrom/practice/daily';
import {
  canAdd,
  layoutOf,
  makeLayout,
  movePiece,
  newPiece,
  parseLayout,
  spansAmong,
} from '../../games/carrom/practice/layout';
import { rack } from '../../games/carrom/rack';
import { checkSpots } from '../../games/carrom/setup';

const DAY = '2026-03-14';

const dayAfter = (days: number): string =>
  new Date(Date.parse(DAY) + days * 86_400_000).toISOString().slice(0, 10);

const clearedIn = (count: number): Run => ({
  pieces: [],
  strokes: Array.from({ length: count }, () => ({ pots: 1, foul: false })),
});

describe('a layout', () => {
  test('stays legal and survives its link, wherever pieces are added and dragged', () => {
    const coordinate = fc.oneof(fc.double({ min: -900, max: 900, noNaN: true }), fc.constant(350));
    const edit = fc.tuple(fc.constantFrom(...KINDS), coordinate, coordinate);
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 25, size: 'max' }), (edits) => {
        let pieces: Piece[] = [];
        for (const [kind, x, y] of edits) {
          if (canAdd(pieces, kind)) pieces = [...pieces, newPiece(pieces, kind)];
          pieces = movePiece(pieces, pieces.at(-1)!.id, { x, y });
        }
        expect(layoutOf(makeLayout(pieces))).toEqual(pieces.toSorted((a, b) => a.id - b.id));
      }),
      { numRuns: 25, seed: 1 },
    );
    expect(layoutOf(makeLayout(rack(0)))).toEqual(rack(0));
  });

  test('puts a dragged coin against the frame, or beside the coin in its way', () => {
    const pieces = layoutOf('w0_0b100_0');
    expect(movePiece(pieces, 1, { x: 500, y: 10.4 })[0]).toMatchObject({ x: 354.1, y: 10 });
    expect(movePiece(pieces, 1, { x: 90, y: 0 })[0]).toMatchObject({ x: 68, y: 0 });
  });

  test('may be a match’s position, or stand at the end of a sentence', () => {
    expect(layoutOf('w0_0b100_0*pending')).toHaveLength(2);
    expect(layoutOf(withoutPunctuation('w0_0b100_0.5).'))[1].y).toBe(0.5);
  });

  test.for([
    ['w0_0b', 'unreadable'],
    ['w0_0b10_0', 'overlap'],
    ['w1e999_0', 'off-table'],
    ['w350_350', 'over-pocket'],
    ['q0_0q50_0', 'too-many-of-a-kind'],
    ['w0_0'.repeat(10), 'too-many-of-a-kind'],
    ['w0_0'.repeat(600), 'too-long'],
  ])('is refused: %#', ([text, code]) => {
    expect(parseLayout(text)).toMatchObject({ error: { code } });
  });
});

describe('the board of the day', () => {
  test('never changes, since results are compared by day', () => {
    expect(makeLayout(layoutOfDay(DAY))).toMatchInlineSnapshot(
      `"q-286_106w-271_212w-123_-134w198_-27w275_278w109_45w-55_-79"`,
    );
  });

  test('is new each day, legal, and leaves the whole baseline free', () => {
    const layouts = Array.from({ length: 1000 }, (_, days) => layoutOfDay(dayAfter(days)));
    expect(new Set(layouts.map(makeLayout)).size).toBe(1000);
    for (const pieces of layouts) {
      expect(checkSpots(pieces)).toBeUndefined();
      expect(spansAmong(pieces)).toEqual(spansAmong([]));
    }
  });

  test('has a par of a stroke a piece, and more as they lie further from the pockets', () => {
    expect(parOf(layoutOf('w310_310w-310_310w280_-300'))).toBe(3);
    expect(parOf(layoutOf('w0_300w-40_260w40_260'))).toBe(5);
    const pars = Array.from({ length: 100 }, (_, days) => parOf(layoutOfDay(dayAfter(days))));
    expect(new Set(pars)).toEqual(new Set([8, 9, 10]));
  });

  test('takes only days of the calendar', () => {
    const texts = [DAY, '2026-02-30', '2026-13-01', '2026-3-14', '2026', ''];
    expect(texts.filter(isDay)).toEqual([DAY]);
  });

  test('charges a stroke for the striker, and shares a mark for each stroke', () => {
    const strokes = [
      { pots: 1, foul: false },
      { pots: 0, foul: false },
      { pots: 1, foul: true },
      { pots: 5, foul: false },
    ];
    expect(scoreOf({ strokes })).toBe(5);
    expect(resultText({ day: DAY, score: 5, strokes }, 'https://tavolo.test').split('\n')).toEqual([
      'Carrom · Clear the board · Mar 14, 2026',
      '5 strokes · par 8 🟢⚪❌⭐',
      'https://tavolo.test/practice/carrom/daily?day=2026-03-14',
    ]);
  });
});

describe('progress', () => {
  const stored = new Map<string, string>();
  const storage = {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
  };
  const refuse = (): never => {
    throw new Error('Refused');
  };

  /** The module as a newly opened tab has it. */
  function openTab() {
    vi.resetModules();
    return import('../../client/games/carrom/practice/progress');
  }

  beforeEach(() => {
    stored.clear();
    vi.stubGlobal('localStorage', storage);
  });
  afterEach(() => void vi.unstubAllGlobals());

  test('keeps the best of every tab', async () => {
    const [one, other] = [await openTab(), await openTab()];
    one.saveStars('cut-1', 3);
    other.saveStars('cut-1', 1);
    other.saveStars('cut-2', 2);
    one.saveRun(DAY, clearedIn(9));
    other.saveRun(DAY, clearedIn(12));
    other.saveRun(DAY, startRun(DAY));
    expect(Object.fromEntries(one.loadStars())).toEqual({ 'cut-1': 3, 'cut-2': 2 });
    expect(one.loadBests(DAY)).toMatchObject({ ofDay: { score: 9 }, ever: 9 });
  });

  test('forgets old days, but never the personal best', async () => {
    const progress = await openTab();
    progress.saveRun(DAY, clearedIn(7));
    for (let days = 1; days <= 60; days++) progress.saveRun(dayAfter(days), clearedIn(10));
    expect(progress.loadBests(dayAfter(60))).toMatchObject({ ofDay: { score: 10 }, ever: 7 });
    expect(progress.loadBests(dayAfter(1)).ofDay).toBeUndefined();
    expect(progress.loadRun(dayAfter(1))).toEqual(startRun(dayAfter(1)));
  });

  test.for([
    ['blocked', { getItem: refuse, setItem: refuse }],
    ['full', { ...storage, setItem: refuse }],
  ] as const)('lasts for the tab when storage is %s, and says so', async ([, broken]) => {
    vi.stubGlobal('localStorage', broken);
    const progress = await openTab();
    expect(progress.saveStars('cut-1', 2)).toBe(false);
    expect(progress.saveRun(DAY, clearedIn(8))).toBe(false);
    expect(progress.loadStars().get('cut-1')).toBe(2);
    expect(progress.loadBests(DAY).ever).toBe(8);
  });

  test('loses only what is garbled', async () => {
    const progress = await openTab();
    const firstLayout = progress.loadLayout();
    const run = { pieces: layoutOf('w10_20'), strokes: [{ pots: 6, foul: false }] };
    progress.saveLayout(layoutOf('w10_20'));
    progress.saveRun(DAY, run);
    progress.saveRun(dayAfter(1), { ...run, pieces: layoutOf('w77_20') });
    progress.saveStars('cut-1', 2);
    progress.saveStars('cut-2', 3);
    for (const [key, value] of stored) {
      stored.set(key, value.replace('w77', 'w777').replace('"stars":3', '"stars":30'));
    }
    stored.set('tavolo:carrom-practice-layout', '{"version":1,"val');
    expect(progress.loadLayout()).toEqual(firstLayout);
    expect(progress.loadRun(DAY)).toEqual(run);
    expect(progress.loadRun(dayAfter(1))).toEqual(startRun(dayAfter(1)));
    expect([...progress.loadStars()]).toEqual([['cut-1', 2]]);
  });
});
