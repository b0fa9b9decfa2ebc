import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runCommand, serveCommand } from './support/command';
import { request } from './support/http';
import { readFixture, RELEASES } from './support/releases';

/** The lab's commands are npm scripts, which take the same arguments as the releases' commands. */
function run(line: string) {
  const isLab = /^(arena|bench|cost|puzzles|soak) /.test(line);
  return runCommand('.', line, isLab ? { program: 'dist/lab/main.js' } : {});
}

async function outputOf(line: string) {
  const { failed, output } = await run(line);
  if (failed) throw new Error(`tavolo ${line} failed:\n${output}`);
  return output;
}

/** Several releases have the same command. */
const helps: Record<string, Promise<string>> = {};

describe.for(RELEASES)('the flags of $version', ({ folder }) => {
  const flags = readFixture(folder, 'flags.json');

  test.for(Object.keys(flags))('tavolo %s --help still lists them', async (command) => {
    const words = (await (helps[command] ??= outputOf(`${command} --help`))).match(/[\w-]+/g);
    expect(words).toEqual(expect.arrayContaining([...command.split(' '), ...flags[command]]));
  });
});

describe('command lines written for a release', () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

  test.for([
    ['--version', version],
    ['-v', version],
    ['--help', 'serve'],
    ['-h', 'serve'],
    ['help', 'serve'],
    // Without -h this would open the site to the network, and `break` would search for minutes.
    ['serve --host -h', '--host'],
    ['arena -h', 'arena -- break'],
    ['arena ringo two-ply mcts:1 --games 1 --set attackers=4 --opening 2 --seed a', 'mcts:1'],
    ['arena carrom 1 random --games 1 --players 4 --keep-sides', 'random'],
    ['arena tune --rounds 1 --games 10 --positions 100 --seed a', 'defenders'],
    ['soak --kills 0 --moves 1 --lulls 0 --matches 1 --seed a', 'No move was lost'],
    [
      'check test/release/fixtures/57da5e3/own-host/game.js --matches 2 --players 2 --seed a',
      '0 faults',
    ],
  ])('tavolo %s', async ([line, printed]) => {
    expect(await outputOf(line)).toContain(printed);
  });

  // A benchmark takes too long to run here. The command names the first one that it does not know.
  test('tavolo bench knows host, search and physics', async () => {
    expect(await run('bench host search physics unheard-of')).toEqual({
      failed: true,
      output: expect.stringContaining('"unheard-of"'),
    });
  });

  const TAVOLO_LIMITS = '{"messageBytes":50}';
  const TAVOLO_ORIGINS = 'https://one.example';
  const SERVERS = {
    flags: (data: string) =>
      serveCommand('.', [
        ...'serve --port 0 --host 127.0.0.1'.split(' '),
        '--data',
        data,
        '--var',
        `TAVOLO_LIMITS=${TAVOLO_LIMITS}`,
        '--var',
        `TAVOLO_ORIGINS=${TAVOLO_ORIGINS}`,
      ]),
    variables: (data: string) =>
      serveCommand('.', [], { PORT: '0', TAVOLO_DATA: data, TAVOLO_LIMITS, TAVOLO_ORIGINS }),
  };

  test.for(Object.keys(SERVERS))('tavolo serves with its settings in %s', async (way) => {
    const data = mkdtempSync(join(tmpdir(), 'tavolo-'));
    onTestFinished(() => rmSync(data, { recursive: true }));
    const server = await SERVERS[way](data);
    onTestFinished(() => server.stop());

    expect(new URL(server.url).port).not.toBe('8787');
    const create = (body) =>
      request(`${server.url}/games/ringo/create`, body, { Origin: TAVOLO_ORIGINS });
    expect(await create({})).toMatchObject({ status: 200, allowedOrigin: TAVOLO_ORIGINS });
    expect(await create({ padding: 'x'.repeat(50) })).toMatchObject({ code: 'too-large' });
    expect(readdirSync(data)).toContain('tavolo-Match');
  });
});
