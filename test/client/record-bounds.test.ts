/**
 * Input that would freeze or crash a page must be refused. Each case is read in a thread with a
 * small heap and a deadline. The deadline is far above what any case needs: it catches a hang.
 */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { bundleForNode } from '../../cli/author/bundle';
import { ownModule } from '../../cli/dist';
import { siteModules } from '../../cli/site/modules';
import { frames } from '../../cli/site/plugin';
import { readSite } from '../../cli/site/read';

const HEAP_MEGABYTES = 384;
const DEADLINE_MS = 25_000;
/** Nearly the largest input that is read at all. */
const LARGE = 8_000_000;

let folder;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tavolo-'));
  const site = await readSite();
  await bundleForNode('tavolo.config.ts', `import ${ownModule('test/client/read-in-thread.ts')};`, {
    plugins: [siteModules(() => site), frames(site)],
    build: { outDir: folder, rolldownOptions: { output: { entryFileNames: 'read.mjs' } } },
  });
}, 60_000);

afterAll(() => rm(folder, { recursive: true }));

async function readWithinCaps(written) {
  const thread = new Worker(join(folder, 'read.mjs'), {
    workerData: written,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
  });
  onTestFinished(() => thread.terminate());
  const [message] = await once(thread, 'message', { signal: AbortSignal.timeout(DEADLINE_MS) });
  return message;
}

/** A game's starting position as a record, after an edit to its step or to the whole of it. */
const editing = (game) => (edit) => () => {
  const record = JSON.parse(readFileSync(`test/client/fixtures/${game}-v1.json`, 'utf8'));
  record.steps.length = 1;
  edit(record.steps[0], record);
  return JSON.stringify(record);
};
const [ringo, carrom] = [editing('ringo'), editing('carrom')];
const times = (count, item) => Array(count).fill(item);
const nested = (edit) => () =>
  edit().replace('"NESTED"', '['.repeat(100_000) + ']'.repeat(100_000));

test.each([
  ['an unedited record', ringo(() => {}), /^It opened$/],
  ['10⁸ rings', ringo(({ G }) => (G.options.rings = 1e8)), /G\.options\.rings/],
  [
    'only a board and options',
    ringo((step) => (step.G = { board: step.G.board, options: step.G.options })),
    /steps\.0\.G\./,
  ],
  [
    '100,000 attackers',
    ringo(({ G }) => (G.board.attackers = times(100_000, 'b5'))),
    /G\.board\.attackers/,
  ],
  ['"n/a" legs', ringo((_, record) => (record.setupData.legs = 'n/a')), /setupData.*legs/],
  [
    'options that are a string',
    ringo((_, record) => (record.setupData = 'x'.repeat(1e6))),
    /setupData/,
  ],
  [
    '3,000 placings',
    carrom(({ G }) => (G.placings = times(3000, { kind: 'white', by: 0 }))),
    /G\.placings/,
  ],
  ['100,000 pieces', carrom(({ G }) => (G.pieces = times(100_000, G.pieces[1]))), /G\.pieces/],
  ['300,000 players', carrom((_, record) => (record.players = times(300_000, {}))), /“players”/],
  ['three players', carrom((_, record) => (record.players = times(3, {}))), /2 or 4|players/],
  ['300,000 players in ctx', carrom(({ ctx }) => (ctx.numPlayers = 300_000)), /ctx\.numPlayers/],
  [
    '300,000 seats in the turn order',
    ringo(({ ctx }) => (ctx.playOrder = times(300_000, '0'))),
    /ctx\.playOrder/,
  ],
  [
    '300,000 winners',
    ringo(
      ({ ctx }) => (ctx.gameover = { winner: '0', winners: times(300_000, '0'), reason: 'time' }),
    ),
    /gameover\.winners/,
  ],
  [
    'a name of a million marks',
    ringo((_, { players }) => (players[0].name = '\u0301'.repeat(1e6))),
    /players\.0\.name/,
  ],
  [
    'a field with a very long name',
    ringo(({ ctx }) => (ctx.activePlayers = { ['k'.repeat(1e6)]: 'x' })),
    /activePlayers/,
  ],
  [
    'deeply nested options',
    nested(ringo((_, record) => (record.setupData = 'NESTED'))),
    /setupData/,
  ],
  [
    'deeply nested plugin state',
    nested(ringo((step) => (step.plugins = { log: { data: 'NESTED' } }))),
    /steps\.0\.plugins/,
  ],
  ['a million steps', ringo((_, record) => (record.steps = times(1e6, 0))), /steps\.0/],
  ['8 MB of [', () => '['.repeat(LARGE), /at most|too long/],
  ['8 MB of [ inside JSON', () => `{"steps":${'['.repeat(LARGE)}`, /more lists and objects/],
  ['8 MB of nested objects', () => '{"a":'.repeat(LARGE / 5), /more lists and objects/],
  ['8 MB of {', () => '{'.repeat(LARGE), /cut off/],
  ['8 MB of blank lines before JSON', () => `${'\n'.repeat(LARGE)}{"`, /line 8000001/],
  ['8 MB of blank lines inside JSON', () => `{"a":${'\n'.repeat(LARGE)}1}`, /not a Tavolo record/],
  [
    'a string of line separators',
    () => `{"a":"${'\u2028'.repeat(LARGE / 3)}"}`,
    /not a Tavolo record/,
  ],
  ['199,000 letters that expand', () => `b5-b4\n${'\uFDFA'.repeat(199_000)}`, /Line 2/i],
  ['199,000 combining marks', () => `b5-b4 a${'\u0316\u0301'.repeat(99_500)}`, /Line 1/i],
])('%s', async (_, write, expected) => {
  const message = await readWithinCaps(write());
  expect(message).toMatch(expected);
  expect(message.length).toBeLessThan(300);
});
