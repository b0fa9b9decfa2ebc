import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'boardgame.io/client';
import { afterAll, describe, expect, test } from 'vitest';
import type { MatchExport } from '../../protocol/export';
import { checkGame } from '../../cli/check';
import type { GameFacts } from '../../cli/check/jobs';
import { parseOptions, playerCounts } from '../../cli/check/options';
import * as faulty from '../author/faulty/games';

const FAULTY = 'test/author/faulty/games.ts';
const folder = mkdtempSync(join(tmpdir(), 'tavolo-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Bounded by matches and not by time, so that a slow machine plays the same ones. */
async function check(file: string, ...flags: string[]) {
  const out = mkdtempSync(join(folder, 'faults-'));
  const options = parseOptions([file, '--matches=8', '--timeout=60', `--out=${out}`, ...flags]);
  const parts: string[] = [];
  const isSound = await checkGame(options, (text) => parts.push(text.trim()));
  const starting = (word: string) => parts.filter((part) => part.startsWith(word));
  const files = readdirSync(out).map((name): MatchExport =>
    JSON.parse(readFileSync(join(out, name), 'utf8')),
  );
  const text = parts.join('\n');
  return { isSound, text, faults: starting('Fault'), warnings: starting('Warning'), files };
}

const checkFaulty = (game: keyof typeof faulty, ...flags: string[]) =>
  check(FAULTY, '--game', game, ...flags);

const matching = (patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

describe('sound games', () => {
  test('Ringo', async () => {
    const { text } = await check('games/index.ts', '--game=ringo', '--matches=5');
    expect(text).toMatch(/\n2 +5 +5 /);
    expect(text).toContain('0 faults and 0 warnings in 5 matches');
  });

  test('Carrom, at the counts that it takes', async () => {
    const { text, isSound } = await check('games/carrom/game.ts', '--matches=5');
    expect(text).toMatch(/\n2 +5 +5 .*\n4 +5 +5 /);
    expect(text).toContain('Not played with 3 players');
    expect(isSound, text).toBe(true);
  });

  test('a card game with secrets and stages, whose report follows from the seed', async () => {
    const report = async (seed: string) =>
      (await check('test/author/cards/game.ts', '--matches=3', seed)).text.replace(/.*\n/, '');
    const [first, again, other] = await Promise.all(
      ['--seed=a', '--seed=a', '--seed=b'].map(report),
    );
    expect(first).toContain('0 faults and 0 warnings in 9 matches');
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });

  test.for(['untidy', 'listsFromView', 'withFallback'] as const)('%s', async (game) => {
    expect((await checkFaulty(game)).text).toContain('0 faults and 0 warnings in 8 matches');
  });
});

test.for<[keyof typeof faulty, RegExp[]]>([
  ['deadEnd', [/Dead end.* no move for seat 1\n.*in 3 moves/]],
  ['passesForEver', [/Dead end.* no move for seat 1\n.*in 3 moves/]],
  ['misuses', [/throws 'no'/, /Maximum call stack/, /returned a new value \*and\* modified/]],
  [
    'refuses',
    [/add\(3\).*INVALID_MOVE/, /ad\(\).*game has no such/, /wait\(\).*phase/, /endGame.*may not/],
  ],
  [
    'notJson',
    [/G.seen.cards is a Set/, /G.shares\[1\] is Infinity/, /score is NaN/, /G is a Promise/],
  ],
  [
    'unseeded',
    [
      /on Math.random.*\n.*: roll:/,
      /on new Date.*\n.*: stamp:/,
      /on crypto.randomUUID.*\n.*: name:/,
    ],
  ],
  ['unseededSetup', [/setup depends on Date.now.*G.began.*\n.*began: Date.now/]],
  ['counter', [/tag\(\) depends on more than the state/]],
  ['keptBySetup', [/claim\(\) depends on more than the state/]],
  ['drawnAtLoad', [/setup depends on more than the state.*G.luck/]],
  ['views', [/a spectator.* throws.*\n.*G.hands\[playerID/, /seat 1 changes G.deck/]],
  ['badLists', [/enumerate .* lists 'add'/, /enumerate .* throws TypeError.*\n.*G.missing/]],
  ['threeBreaks', [/setup throws.*\n.*\n.*With 3 players, before any move/]],
  ['hoards', [/setup uses more than 256 MB/]],
])('finds each fault of %s once', async ([game, expected]) => {
  const { isSound, faults, files, warnings } = await checkFaulty(game);
  expect(faults).toEqual(expect.arrayContaining(matching(expected)));
  expect([faults.length, files.length]).toEqual([expected.length, expected.length]);
  expect({ isSound, warnings }).toEqual({ isSound: false, warnings: [] });
});

test("a fault is shrunk, and its file replays on boardgame.io's own client", async () => {
  const { faults, files } = await checkFaulty('throws', '--matches=1', '--seed=3');
  expect(faults).toEqual(matching([/games.ts:\d+:\d+: if \(G.isArmed\).*\n.*in 2 moves/]));
  const [{ seed, numPlayers, fault, steps }] = files;
  expect(fault).toContain('throws TypeError');

  const client = Client({ game: { ...faulty.throws, seed }, numPlayers, debug: false });
  const [first, arm, fire] = steps;
  expect(client.store.getState()).toMatchObject(first.state!);
  expect(arm.play).toEqual({ type: 'move', name: 'arm', args: [], playerID: '0' });
  client.moves.arm();
  expect(client.store.getState()).toMatchObject(arm.state!);
  expect(fire).toEqual({ play: expect.objectContaining({ playerID: '1' }) });
  expect(() => client.moves[fire.play!['name']]()).toThrow(TypeError);
});

test('a move that never returns is a fault, with its line', async () => {
  const { faults, files } = await checkFaulty('loops', '--timeout=2');
  expect(faults).toEqual(matching([/spin\(\) does not return\n.*: while \(G.total/]));
  expect(files[0].steps.at(-1)).toEqual({ play: expect.objectContaining({ name: 'spin' }) });
});

test.for<[keyof typeof faulty, RegExp[]]>([
  ['endless', [/may never end: 1 of 1 match reached .* 5000 moves/, /never reached: resign$/]],
  ['grows', [/keeps growing.* in 40 moves, mostly in G.notes.history$/]],
  ['listsFromSecrets', [/A bot on the host sees only its seat's view/]],
  ['passes', [/can only pass/]],
])('only warns of %s', async ([game, expected]) => {
  const { isSound, warnings } = await checkFaulty(game, '--matches=1');
  expect({ isSound, warnings }).toEqual({ isSound: true, warnings: matching(expected) });
});

test('a game without ai.enumerate is told what could not be checked', async () => {
  const { text } = await checkFaulty('unlisted');
  expect(text).toMatch(/no ai.enumerate.*could not be checked/);
  expect(text).toContain('0 faults and 0 warnings in 8 setups');
});

test('the command exits with 0, with 1 for a fault, and with 2 if it cannot check', () => {
  const run = (...args: string[]) =>
    spawnSync(process.execPath, ['dist/command/tavolo.js', 'check', FAULTY, ...args], {
      encoding: 'utf8',
    });
  const setup = join(folder, 'setup.json');
  writeFileSync(setup, '\uFEFF{ "from": 19 }\r\n');

  const sound = run('--game=needsSetup', '--seconds=60', '--matches=1', '--setup', setup);
  expect(sound).toMatchObject({ status: 0, stderr: '' });
  // Length, and wins by seat.
  expect(sound.stdout).toMatch(/\n2 +1 +1 +1 \(1 to 1\) +0: 100% {2}1: 0%\n/);
  expect(run('--game=needsSetup', '--matches=1')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Give the game's setupData with --setup"),
  });
  expect(run('--game=counter', '--matches=1', '--out', join(setup, 'inside'))).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Fault 1: tag[^]*Could not write/),
  });
});

test.for([
  ['type A = 1;\r\n\r\nJSON.parse("");', /loading\. SyntaxError.*\n.*broken\.ts:3:6: JSON\.parse/],
  ["export default { moves: {}, table: { onTimeout: 'skip' } };", /No host .*table\.onTimeout/],
  ["export default { moves: {}, validateSetupData: () => 'Say a size' };", /match: Say a size/],
] as const)('%j cannot be checked', async ([text, message]) => {
  const file = join(folder, 'broken.ts');
  writeFileSync(file, text);
  await expect(check(file)).rejects.toThrow(message);
});

test('about gives the setupData, and only an event that a site refuses is warned of', async () => {
  const file = join(folder, 'about.js');
  writeFileSync(
    file,
    `export const about = { setupData: { a: 1 }, options: [{ field: 'b', label: 'B', choices: [2, 9] }] };
    export default {
      table: { plainEvents: ['endTurn'] },
      setup: (_, { a, b }) => ({ turns: a + b }),
      ai: { enumerate: (G, ctx) => [{ event: ctx.turn < G.turns ? 'endTurn' : 'endGame' }] },
    };`,
  );
  const { text, warnings } = await check(file, '--matches=1');
  expect(text).toContain('3 (3 to 3)');
  expect(warnings).toEqual(matching([/may not send endGame unless .* \{ endGame: true \}/]));
});

test.for([
  ['G.bids[playerID] = 1', '', []],
  ['G.bids[playerID] = ++G.price', '', [/bid changes what another seat sees.* ignoreStaleStateID/]],
  ['G.bids[playerID] = ++G.price', 'ignoreStaleStateID: true', []],
] as const)('crossing moves that do %s, with { %s }', async ([effect, option, expected]) => {
  const file = join(folder, 'auction.js');
  writeFileSync(
    file,
    `export default {
      setup: () => ({ bids: {}, price: 0 }),
      turn: { activePlayers: { all: 'bid', minMoves: 1, maxMoves: 1 } },
      moves: { bid: { move: ({ G, playerID }) => { ${effect}; }, ${option} } },
      endIf: ({ G }) => Object.keys(G.bids).length === 2 && { draw: true },
      ai: { enumerate: () => [{ move: 'bid' }] },
    };`,
  );
  const { warnings } = await check(file, '--matches=1', '--players=2');
  expect(warnings).toEqual(matching([...expected]));
});

test.for([
  [{}, [2]],
  [{ minPlayers: 1, maxPlayers: 3 }, [1, 2, 3]],
  [{ minPlayers: 5 }, [5]],
  [{ maxPlayers: 1 }, [1]],
  [{ maxPlayers: 4 }, [2, 3, 4]],
  [{ minPlayers: 63, maxPlayers: 100 }, [63, 64]],
])('a game with %j is played at %j', ([bounds, counts]) => {
  expect(playerCounts(bounds as GameFacts)).toEqual(counts);
});

test('--players takes counts and ranges within the bounds of the game', () => {
  const { players } = parseOptions(['game.ts', '--players', '5,2-3,3']);
  expect(playerCounts({} as GameFacts, players)).toEqual([2, 3, 5]);
  expect(() => playerCounts({ maxPlayers: 4 } as GameFacts, players)).toThrow('--players has 5');
});

test.for([
  ['--players=4-2', 'from 4 to 64, not "2"'],
  ['--seconds=0', 'above 0'],
  ['--matches=many', 'whole number'],
  ['--setup={size:9}', '--setup takes JSON'],
  ['--setup=none.json', 'There is no file none.json'],
  ['other.ts', 'Name one file'],
])('%s is refused', ([flag, message]) => {
  expect(() => parseOptions(['game.ts', flag])).toThrow(message);
});
