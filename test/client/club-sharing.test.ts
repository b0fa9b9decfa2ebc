import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { writeCsv, writeMessage } from '../../client/pages/club/sharing';

/** The first name has beaten the second by nine, and the third has had the bye. */
function played(...names: string[]) {
  const members = names.map((name, index) => ({ memberID: `${index}`, name }));
  const result = { points: [1, 0], how: 'played', scores: [9, 0] };
  const round = { matches: [{ players: ['0', '1'], result }], byes: ['2'], rests: [], paused: [] };
  return [{ clubID: 'secretSecret1234', name: 'Fridays', members }, { rounds: [round] }] as const;
}

const rowsOf = async (...names: string[]) => Papa.parse(await writeCsv(...played(...names))).data;

test('the file has a row for each player, in which numbers stay numbers', async () => {
  expect(await writeCsv(...played('Ada', 'Ben', 'Cy'))).toMatch(/^\ufeffRank,/);
  expect(await rowsOf('Zoë "Z", jr', '李', 'Cy')).toEqual([
    ['Rank', 'Player', 'Points', 'Buchholz', 'Net', 'R1: Opponent', 'R1: Points'],
    ['1', 'Zoë "Z", jr', '1', '0', '9', '李', '1'],
    ['2', 'Cy', '1', '0', '0', '[bye]', '1'],
    ['3', '李', '0', '1', '-9', 'Zoë "Z", jr', '0'],
  ]);
});

test.for(['=1+1', '+39 02', '-Ada', '@SUM(A1)', '007', '1/2', '1e5', 'TRUE', 'Mar-1', '＝1'])(
  'the name %s stays text in both of its places',
  async (name) => {
    const rows = await rowsOf(name, 'Ben', 'Cy');
    expect([rows[1][1], rows[3][5]]).toEqual([`'${name}`, `'${name}`]);
  },
);

test('no formula follows a semicolon, at which an Italian spreadsheet splits', async () => {
  expect((await rowsOf('Ada;=1+1', 'Ben', 'Cy'))[1][1]).toBe("Ada;'=1+1");
});

test('the message has the standings, and not the link that lets people in', () => {
  const message = writeMessage(...played('Ada', 'Ben', 'Cy'), 'Carrom');
  expect(message.replace(/[\u2068\u2069]/g, '')).toBe(
    'Fridays\nCarrom\n1. Ada: 1\n2. Cy: 1\n3. Ben: 0',
  );
});
