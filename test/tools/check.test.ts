import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Game } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import { afterAll, describe, expect, test } from 'vitest';
import type { MatchExport } from '../../protocol/export';
import { checkGame } from '../../cli/check';
import type { GameFacts } from '../../cli/check/jobs';
import { parseOptions, playerCounts } from '../../cli/check/options';
import * as faulty from '../author/faulty/games';
import * as unlisted from '../author/faulty/unlisted';

const UNLISTED = 'test/author/faulty/unlisted.ts';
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

const command = (args: string[], cwd?: string) =>
  spawnSync(process.execPath, [resolve('dist/command/tavolo.js'), 'check', ...args], {
    encoding: 'utf8',
    cwd,
  });

/** A match as boardgame.io's own client plays it, with a seed that is not the game's. */
function exportOf(name: string, game: Game, play: (client) => void): MatchExport {
  const client = Client({ game: { ...game, seed: 'saved' }, debug: false });
  const steps: MatchExport['steps'] = [];
  function keep(): void {
    const { G, ctx, plugins, deltalog } = client.store.getState();
    const { type, payload } = deltalog?.[0]?.action ?? {};
    const made = payload && {
      type: type === 'MAKE_MOVE' ? 'move' : 'event',
      name: payload.type,
      args: payload.args ?? [],
      playerID: steps.at(-1)!.state!.ctx.currentPlayer,
    };
    steps.push({ play: made, state: { G, ctx, plugins } });
  }
  keep();
  client.store.subscribe(keep);
  play(client);
  return { format: 'tavolo-export', version: 1, game: name, numPlayers: 2, seed: 'saved', steps };
}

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
  ['badLists', [/enumerate .* lists 'add'/, /enumerate .* throws TypeError.*\n.*G.missing/]],
  ['threeBreaks', [/setup throws.*\n.*\n.*With 3 players, before any move/]],
  ['hoards', [/setup uses more than 256 MB/]],
])('finds each fault of %s once', async ([game, expected]) => {
  const { isSound, faults, files, warnings } = await checkFaulty(game);
  expect(faults).toEqual(expect.arrayContaining(matching(expected)));
  expect([faults.length, files.length]).toEqual([expected.length, expected.length]);
  expect({ isSound, warnings }).toEqual({ isSound: false, warnings: [] });
});

test('a view that changes G is a fault, and one that throws for spectators a warning', async () => {
  const { faults, warnings } = await checkFaulty('views');
  expect(faults).toEqual(matching([/seat 1 changes G.deck/]));
  expect(warnings).toEqual(matching([/a spectator.* throws/]));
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

describe('a game without ai.enumerate', () => {
  const guess = (game: string, ...flags: string[]) => check(UNLISTED, '--game', game, ...flags);

  test.for(['course', 'endsTurns', 'discreet', 'discreetPlugin', 'open'])(
    '%s is played to its end, with no alarm',
    async (game) => {
      const { text } = await guess(game);
      expect(text).toMatch(/reaching (\d) of its \1 move[^]*\n2 +8 +8 [^]*0 faults and 0 warnings/);
    },
  );

  test.for<[string, RegExp[], RegExp[]]>([
    ['broken', [/go\(\) throws TypeError.*\n.*G.missing.n/], []],
    ['hookThrows', [/add\(\d\) throws TypeError.*\n.*onEnd.*\n.*in [23] moves/], []],
    ['keepsBadly', [/G.seen is a Set/, /roll.* on Math.random/], []],
    ['stuck', [/Dead end.* accepts no move for seat 1\n.*in 3 moves/], []],
    ['lockedLater', [], []],
    ['neverPasses', [], [/which only a board can open/]],
    [
      'trusts',
      [],
      [
        /mark\(.*JSON does not keep/,
        /peek\(.* throws[^]*\d\. seat \d: peek\(/,
        /bid\(-1000\) is accepted/,
      ],
    ],
    ['trustsUntilLater', [], [/call\(.*nonsense.* is accepted/, /After the guess call.* throws/]],
    ['tellsArguments', [], [/hides G.hidden.* in the log's hide.args\[0]/]],
    ['tellsMetadata', [], [/hides G.hidden.* in the log's hide.metadata/]],
    ['tellsPlugin', [], [/hides G.hidden.* in plugins.memo.data.last/]],
    ['tellsResult', [], [/hides G.deck\[0] .* in ctx.gameover.top/]],
  ])('%s has its faults and warnings', async ([game, ...expected]) => {
    const { faults, warnings, text } = await guess(
      game,
      `--matches=${game.startsWith('tells') ? 8 : 2}`,
    );
    expect([faults.length, warnings.length], text).toEqual(expected.map(({ length }) => length));
    expect([faults, warnings]).toEqual(
      expected.map((each) => expect.arrayContaining(matching(each))),
    );
  });

  test('does not pass unplayed, takes --moves, and learns from a saved match', async () => {
    const cwd = mkdtempSync(join(folder, 'project-'));
    const run = (...flags: string[]) =>
      command([resolve(UNLISTED), '--game=locked', '--matches=1', ...flags], cwd);
    expect(run()).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('No move was played'),
    });

    const moves = join(cwd, 'moves.js');
    writeFileSync(moves, "export default () => [{ move: 'open', args: [7 ** 7] }];");
    expect((await guess('locked', '--moves', moves)).text).toMatch(/\n2 +8 +8 [^]*0 warnings/);

    mkdirSync(join(cwd, 'tavolo-matches'));
    const saved = exportOf('locked', unlisted.locked, (client) => client.moves.open(7 ** 7));
    writeFileSync(join(cwd, 'tavolo-matches/1.json'), JSON.stringify(saved));
    expect(run()).toMatchObject({ status: 0, stdout: expect.stringMatching(/\n2 +1 +1 /) });
  });
});

test('--replay names each saved match that now goes otherwise, and the step', async () => {
  const saved = mkdtempSync(join(folder, 'saved-'));
  const save = (name: string, match: MatchExport) =>
    writeFileSync(join(saved, name), JSON.stringify(match));
  const replay = () => checkFaulty('untidy', '--replay', saved);
  await expect(replay()).rejects.toThrow('There is no saved match');

  const match = exportOf('untidy', faulty.untidy, (client) => {
    client.moves.add(1);
    client.events.endTurn();
    client.moves.add(2);
  });
  save('other.json', { ...match, game: 'other' });
  expect((await replay()).isSound).toBeUndefined();
  const last = match.steps.at(-1)!.state!;
  const resigned = { state: { ...last, ctx: { ...last.ctx, gameover: { winner: '0' } } } };
  save('same.json', { ...match, steps: [...match.steps, resigned] });
  expect(await replay()).toMatchObject({
    isSound: true,
    text: 'Replayed 1 match of untidy: 0 differ.',
  });

  const withStep = (index: number, name: string, args: unknown[]): MatchExport => ({
    ...match,
    steps: match.steps.with(index, {
      ...match.steps[index],
      play: { type: 'move', name, args, playerID: '0' },
    }),
  });
  save('changed.json', withStep(3, 'add', [3]));
  save('gone.json', withStep(1, 'take', []));
  const { text, isSound } = await replay();
  expect(text).toMatch(/changed.json differs at step 3: After add\(3\), G.total was \d+, and now/);
  expect(text).toMatch(/gone.json differs at step 1: take\(\) fails: the game has no such move/);
  expect(isSound).toBe(false);
});

test('--replay takes what an earlier release exported from a host', async () => {
  const fixture = (name: string) => `test/release/fixtures/57da5e3/${name}`;
  const { text } = await check(fixture('cards.js'), '--replay', fixture('export.json'));
  expect(text).toBe('Replayed 1 match of cards: 0 differ.');
});

test('the command exits with 0, with 1 for a fault, and with 2 if it cannot check', () => {
  const run = (...args: string[]) => command([FAULTY, ...args]);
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
