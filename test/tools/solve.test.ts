import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { seededRandom } from '../../games/random';
import { allCells } from '../../games/ringo/cells';
import { makePosition } from '../../games/ringo/notation';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import { victory } from '../../games/ringo/rules';
import { keepsResult } from '../../lab/train/grade';
import { openValues } from '../../cli/solve/options';
import { playOut, ProofGame } from '../../cli/solve/play';
import { parseBoard } from '../../cli/solve/position';
import { findRingoBot } from '../../cli/solve/real-game';
import { formationsOf, rowCount } from '../../cli/solve/retrograde/formations';
import { findTablebase, nameOf } from '../../cli/solve/retrograde/tablebase';
import { solveTablebases } from '../../cli/solve/run';
import { ownTablebases } from '../../cli/solve/starts';
import { findNearMove } from '../../cli/solve/strategy';
import { successors } from '../../cli/solve/values';
import { verify } from '../../cli/solve/verify';
import { position } from '../rules/ringo/helpers';

const root = fs.mkdtempSync(join(tmpdir(), 'tavolo-'));
const folder = join(root, 'tables');
const values = openValues(folder);
afterAll(() => {
  values.cache.close();
  fs.rmSync(root, { recursive: true });
});

const tavolo = (...args) =>
  promisify(execFile)(process.execPath, ['dist/command/tavolo.js', 'solve', ...args]).catch(
    (failure) => failure,
  );

/** Three attackers against up to two defenders. */
const threes = ownTablebases(3).filter(({ defenders }) => defenders <= 2);

function randomBoards(attackers, defenders, count) {
  const random = seededRandom(`${attackers}/${defenders}`);
  return Array.from({ length: count }, () => {
    const free = allCells(5);
    const take = (length) =>
      Array.from({ length }, () => free.splice(Math.floor(random() * free.length), 1)[0]);
    return {
      attackers: take(attackers),
      defenders: take(defenders),
      castle: 0,
      toMove: 'attackers',
    };
  });
}

let report;
beforeAll(async () => {
  report = (await tavolo('--attackers', '2', '--cache', folder)).stdout;
  await solveTablebases(threes, values.cache, 1);
});

describe('the small endings', () => {
  test('two attackers have the counts that another program found', () => {
    expect(report).toMatch(/Attackers win +30,555 +224,221 +1,139,713 +6,522,663\n/);
    expect(report).toMatch(/Defenders win +636 +23,855 +4,252,201 +51,727,168\n/);
  });

  test.each([
    [1, 395_200],
    [2, 6_946_862],
  ])('so have three attackers against %i', (defenders, won) => {
    const tablebases = threes.filter(
      (tablebase) => tablebase.goal === 'win' && tablebase.defenders === defenders,
    );
    expect(
      tablebases.reduce((sum, tablebase) => sum + values.cache.summaryOf(tablebase).reached, 0),
    ).toBe(won);
  });

  test('a plain solution by the rules agrees on every board of two against one', () => {
    const boards = allCells(5).flatMap((one, index, cells) =>
      // With `other` equal to `one`, the second attacker is in the castle.
      cells.slice(index).flatMap((other) =>
        cells
          .filter((cell) => cell !== one && cell !== other)
          .flatMap((defender) =>
            ['attackers', 'defenders'].map((toMove) => ({
              attackers: [...new Set([one, other])],
              defenders: [defender],
              castle: Number(one === other),
              toMove,
            })),
          ),
      ),
    );
    const nodes = new Map();
    function nodeOf(board) {
      const key = `${board.attackers.toSorted()} ${board.defenders} ${board.castle} ${board.toMove}`;
      if (!nodes.has(key)) nodes.set(key, { board, winner: victory(board, STANDARD)?.winner });
      return nodes.get(key);
    }
    const all = boards.map(nodeOf);
    for (const node of all) node.next = successors(node.board).map(nodeOf);
    for (let open = all, before; open.length !== before;) {
      before = open.length;
      for (const node of open.filter(({ winner }) => !winner)) {
        const { toMove } = node.board;
        if (node.next.some(({ winner }) => winner === toMove)) node.winner = toMove;
        else if (node.next.every(({ winner }) => winner)) node.winner = node.next[0].winner;
      }
      open = open.filter(({ winner }) => !winner);
    }
    const VALUES = { attackers: 'win', defenders: 'loss', undefined: 'draw' };
    expect(all).toHaveLength(62_400);
    expect(all.filter(({ board, winner }) => values.valueOf(board) !== VALUES[winner])).toEqual([]);
  });

  test('random entries follow from their successors, and those of a spoilt table do not', () => {
    const tablebases = [...ownTablebases(2), ...threes];
    expect(verify(values, tablebases, 12, 'seed')).toMatchObject({ checked: 4320, faults: [] });

    const copy = join(root, 'spoilt');
    fs.cpSync(folder, copy, { recursive: true });
    const tablebase = threes.find((each) => nameOf(each) === 'win-0-00300-2');
    const path = join(copy, nameOf(tablebase));
    fs.writeFileSync(path, fs.readFileSync(path).fill(0x55, 24));
    const spoilt = openValues(copy);
    expect(verify(spoilt, [tablebase], 50, 'seed').faults).not.toEqual([]);
    spoilt.cache.close();
  });

  test('the strategy wins real games, also from far behind the next step inward', async () => {
    const won = randomBoards(3, 2, 1500).filter((board) => values.wins(board));
    const far = won.filter((board) => !findNearMove(board, values));
    expect(far.length).toBeGreaterThan(0);
    const games = [...far, ...won]
      .slice(0, 8)
      .map(
        (board, index) =>
          new ProofGame({ position: makePosition(board, 5) }, findRingoBot('3'), `${index}`),
      );
    await playOut(games, values);
    expect(games.map((game) => game.isWon)).toEqual(Array(8).fill(true));
  });

  test('grading tells a strong bot from a random one', async () => {
    const won = randomBoards(3, 2, 6).filter((board) => values.wins(board));
    const wins = async (name) => {
      const results = won.map((board) => keepsResult(values, board, findRingoBot(name), Infinity));
      return (await Promise.all(results)).filter(Boolean).length;
    };
    expect(await wins('3')).toBeGreaterThan(won.length / 2);
    expect(await wins('random')).toBeLessThan(won.length / 2);
  });
});

describe('six and seven attackers', () => {
  const tablebaseFor = (slice) => findTablebase({ goal: 'win', slice, defenders: 4, spread: 3 });

  test('are limited to three rings, which limits nothing next to the castle', () => {
    expect(nameOf(tablebaseFor([0, 0, 0, 2, 2, 2]))).toBe('win-0-00222-4-within-3');
    expect(tablebaseFor([0, 0, 1, 0, 0, 6])).toBe(false);
    expect(nameOf(tablebaseFor([0, 1, 0, 6, 0, 0]))).toBe('win-0-10600-4');
    expect(nameOf(tablebaseFor([0, 1, 0, 0, 0, 4]))).toBe('win-0-10004-4');
  });

  test('have every table that a board can ask for in the whole solution', () => {
    const solution = new Set([2, 3, 4, 5, 6, 7].flatMap(ownTablebases).map(nameOf));
    const asked = fc
      .sample(fc.array(fc.nat(5), { minLength: 2, maxLength: 7 }), { seed: 1, numRuns: 3000 })
      .map((rings) =>
        tablebaseFor(
          [0, 1, 2, 3, 4, 5].map((ring) => rings.filter((each) => each === ring).length),
        ),
      )
      .filter((tablebase) => typeof tablebase !== 'boolean');
    expect(asked.length).toBeGreaterThan(1000);
    expect(asked.map(nameOf).filter((name) => !solution.has(name))).toEqual([]);
  });

  test('have one row for a formation and its mirror image', () => {
    const slice = [1, 0, 0, 1, 2, 3];
    const formations = formationsOf(slice);
    const weights = Array.from({ length: formations.rows }, (_, row) => formations.weight(row));
    expect(weights.reduce((sum, weight) => sum + weight)).toBe(8 * 28 * 56);
    expect(rowCount(slice)).toBe(formations.rows);
  });
});

describe('the command', () => {
  test('answers positions, solving only what they need, and only once', async () => {
    const cache = join(root, 'few tables');
    const texts = [position('c4 g4', 'b5'), position('c4 g4', 'b2 f2')];
    const quick = position('c1 d1 e5 f5 g4 h3 b2', 'a5 a4 a3 b5');
    const args = [...texts, quick].flatMap((text) => ['--position', text.toLowerCase()]);
    const expected = [`${texts[0]}  win`, `${texts[1]}  no win`, `${quick}  win`]
      .map((line) => `${line.replace('  ', '  for the attackers: ')}\n`)
      .join('');
    expect((await tavolo(...args, '--cache', cache)).stdout).toBe(expected);
    const names = fs.readdirSync(cache);
    // Two attackers fit within ring 4 in 14 ways, and face one defender or two.
    expect(names).toHaveLength(28);

    // As after a broken copy: one tablebase is cut short. Only that one is solved again.
    const times = () => names.map((name) => fs.statSync(join(cache, name)).mtimeMs);
    fs.truncateSync(join(cache, names[0]), 30);
    const before = times();
    expect((await tavolo(...args, '--cache', cache)).stdout).toBe(expected);
    expect(times().map((time, index) => time !== before[index])).toEqual(
      names.map((_, index) => index === 0),
    );
  });

  test('refuses a position whose tables would not fit the memory', async () => {
    const spread = position('a1 b2 c3 d4 e4 f5 g5', 'b1 d1 f1 h1');
    const { code, stderr } = await tavolo('--position', spread, '--cache', join(root, 'none'));
    expect(code).toBe(1);
    expect(stderr).toMatch(/is out of reach\. One of the tables would need [\d.]+ GB of memory/);
  });

  test.each([
    ['A/D 0 a', 'expected 5 or 6 rings'],
    ['AA....../......../......../......../......../D....... 0 a', 'takes 5 rings'],
    [position('a5 b5 c5 d5 e5 f5 g5', 'b1', 'attackers', 1), 'up to 7 attackers'],
    [position('a5 b5', 'b1 c1 d1 e1 f1'), 'up to 4 defenders'],
  ])('says what is wrong with %s', (text, cause) => {
    expect(() => parseBoard(text)).toThrow(cause);
  });

  test('says which table is missing', () => {
    const board = parseBoard(position('a5 b5 c5 d5', 'b1'));
    expect(() => values.wins(board)).toThrow(
      'lacks the table win-0-00004-1. Run tavolo solve first.',
    );
  });
});
