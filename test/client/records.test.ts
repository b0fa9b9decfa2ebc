import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CARDS } from '../../client/games';
import { writeRecord } from '../../client/match-view/downloads';
import { readRecord } from '../../client/records/read';
import { newRecord } from '../../client/session/engine';

const fixture = (name: string) =>
  readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const RINGO = fixture('ringo-v1.json');
const read = (source: string) => readRecord(source, CARDS);

function edited(edit: (record) => void) {
  const record = JSON.parse(RINGO);
  edit(record);
  return JSON.stringify(record);
}

test.each(['ringo-v1.json', 'carrom-v1.json'])(
  '%s opens whole, and is written back the same',
  async (name) => {
    const { value } = await read(fixture(name));
    expect(value.record).toEqual(JSON.parse(fixture(name)));
    expect(JSON.parse(writeRecord(value.record))).toEqual(value.record);
  },
);

describe('a record as people save it', () => {
  test.each([
    ['with a byte order mark', `\uFEFF${RINGO}`],
    ['with CRLF and blank lines', `\r\n${RINGO.replaceAll('\n', '\r\n\r\n')}`],
    ['under a title', `Sunday’s game\n${RINGO}`],
    ['in a code fence', `\`\`\`json\n${RINGO}\`\`\`\n`],
    ['indented', JSON.stringify(JSON.parse(RINGO), null, 2)],
    ['with a trailing comma', RINGO.replace('\n]}', ',\n]}')],
    [
      'with its keys reordered',
      RINGO.replaceAll('"legs":2,"attackers":7', '"attackers":7,"legs":2'),
    ],
    ['with a note after its fence', `\`\`\`\n${RINGO}\`\`\`\nSee move 2 {here}.`],
  ])('reads the same %s', async (_, source) => {
    expect(await read(source)).toEqual({ value: { record: JSON.parse(RINGO) } });
  });
});

test.each([
  ['nothing', ' \n', /nothing to read/],
  ['a picture', '\x89PNG\r\n\x1a\n\0\0\0\rIHDR', /neither a record nor progress/],
  ['a cut-off file', RINGO.split('\n').slice(0, 4).join('\n').slice(0, -30), /cut off.*line 4/],
  ['broken JSON', RINGO.replace('"move":{', '"move"{'), /damaged at line 3, column 8/],
  ['broken JSON under a title', `A game\n\n  ${RINGO.replace(':', '')}`, /line 3, column 12/],
  ['other JSON', '{"name":"tavolo"}', /not a Tavolo record/],
  ['a newer version', edited((record) => (record.version = 2)), /version 2.*up to version 1/],
  ['another game', edited((record) => (record.game = 'chess')), /“chess”/],
  ['a missing field', edited((record) => delete record.steps[2].ctx), /steps\.2\.ctx/],
  ['a missing move', edited((record) => delete record.steps[2].move), /steps\.2\.move/],
  [
    'an illegal move',
    edited((record) => (record.steps[3].move.args[1] = 'o')),
    /Move 3, .*not legal/,
  ],
  ['a move out of turn', edited((record) => (record.steps[2].move.playerID = '0')), /Move 2/],
  ['an inherited name', edited((record) => (record.steps[1].move.name = 'toString')), /Move 1/],
  ['a broken position', edited((record) => (record.steps[2].G = {})), /after move 2/],
  ['a missing player', edited((record) => record.players.pop()), /damaged/],
  [
    'a move before the start',
    edited(({ steps }) => (steps[0].move = steps[1].move)),
    /steps\.0\.move/,
  ],
  ['an unknown bot', edited((record) => (record.players[1].bot = 9)), /players\.1\.bot/],
  [
    'a seat that is not there',
    edited(({ steps }) => (steps[1].ctx.currentPlayer = '2')),
    /steps\.1\.ctx\.currentPlayer/,
  ],
  [
    'a winner who is not there',
    edited(({ steps }) => (steps.at(-1).ctx.gameover = { winner: '7', reason: 'time' })),
    /ctx\.gameover\.winner/,
  ],
  [
    'a result that is no object',
    edited(({ steps }) => (steps.at(-1).ctx.gameover = null)),
    /ctx\.gameover/,
  ],
  ['too much', ' '.repeat(9 * 2 ** 20), /at most 8 MB/],
])('%s is refused with the cause and the place', async (_, source, cause) => {
  expect((await read(source)).error).toMatch(cause);
});

test('a legal move that does not lead to its saved position gets a warning', async () => {
  const { value } = await read(edited((record) => (record.steps[1].move.args = ['h5', 'a5'])));
  expect(value.warning).toMatch(/Move 1 does not lead/);
});

test('a result that the moves do not lead to gets a warning', async () => {
  const gameover = { winner: '1', reason: 'castle' };
  const { value } = await read(
    edited(({ steps }) => {
      steps.length = 3;
      steps[2].ctx.gameover = gameover;
    }),
  );
  expect(value.warning).toMatch(/Move 2 does not lead/);
});

test('fields that a record should not have are left behind', async () => {
  const { value } = await read(edited((record) => (record.players[0].credentials = 'secret')));
  expect(writeRecord(value.record)).not.toContain('secret');
});

test('a local game’s seed is written with its record, and read back', async () => {
  const { game } = await CARDS[0].load();
  const record = newRecord(game, { players: [{}, {}], setupData: {} });
  const { value } = await read(writeRecord(record));
  expect(value.record.steps[0].plugins.random.data).toEqual({ seed: expect.any(String) });
  expect(value.record).toEqual(record);
});

describe('a move list’s result', async () => {
  const { moveList } = await CARDS.find(({ name }) => name === 'ringo').load();
  const FIRST_LEG = 'b5-b4 b1-b2';
  const SECOND_LEG =
    'legs: 2\nposition: ......../......../...A..../......../..A...D. 1 a\nc1-o d3-d2';
  const stepsOf = async (source: string) => (await read(source)).value.record.steps;
  const endingOf = async (source: string) => (await stepsOf(source)).at(-1).ctx.gameover;

  test.each([
    [FIRST_LEG, { winner: '1', reason: 'resignation' }, 'defenders win by resignation'],
    [FIRST_LEG, { winner: '0', reason: 'time' }, 'attackers win on time'],
    [SECOND_LEG, { winner: '1', reason: 'abandonment' }, 'attackers win by abandonment'],
    [SECOND_LEG, { draw: true, reason: 'agreement' }, 'draw by agreement'],
    ['moves: 0', { draw: true, reason: 'aborted' }, 'aborted'],
  ])('is written and read back: %j, %j', async (moves, gameover, words) => {
    const steps = await stepsOf(moves);
    const { G, ctx } = steps.at(-1);
    const list = moveList.write([...steps, { G, ctx: { ...ctx, gameover } }]);
    expect(list).toContain(`\nresult: ${words}\n`);
    expect(await endingOf(list)).toMatchObject(gameover);
    expect(moveList.write(await stepsOf(list))).toBe(list);
  });

  test('may be retyped, and stand after the moves', async () => {
    const list = `${FIRST_LEG}\r\n"Result";"Defenders won, on time."`;
    expect(await endingOf(list)).toMatchObject({ winner: '1', reason: 'time' });
  });

  test('in other words is a title, as in older lists', async () => {
    expect(await endingOf(`Result: 1-0\n${FIRST_LEG} 1-0`)).toBeUndefined();
  });

  test('gives way to an ending by the rules, and is refused if there are two', async () => {
    const won = 'position: ......../......../...A..../......../..A...D. 1 a\nc1-o';
    expect(await endingOf(`result: aborted\n${won}`)).toEqual(await endingOf(won));
    const { error } = await read(`result: aborted\nresult: draw by agreement\n${FIRST_LEG}`);
    expect(error).toMatch(/Line 2.*another value/);
  });
});
