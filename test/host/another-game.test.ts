import { expect, test } from 'vitest';
import { Carrom } from '../../games';
import { restart, setLimits, useHost } from './support/control';
import { Tally } from './support/games';
import { connect, flushAll, recordOf, startMatch, tableOf, until } from './support/people';

const terms = { gameName: Carrom.name, numPlayers: 4, setupData: { rules: 'icf' } };

async function finishedMatch(body = {}) {
  const { match, people } = await startMatch(Tally, body);
  await people[0].move('finish', { winner: '0' });
  await flushAll(...people);
  return { match, people };
}

test('a rematch on other terms seats the same people, and leaves further seats free', async () => {
  const { match, people } = await finishedMatch();
  const [ada, ben] = people;
  expect(await ada.act({ type: 'rematch', terms })).toBeUndefined();
  await restart(match);
  const offer = (await tableOf(match)).rematch!;
  expect(offer).toEqual({ wantedBy: ['0'], terms });
  await (await connect(ben.seat)).act({ type: 'rematch', terms: offer.terms });
  await until(async () => (await tableOf(match)).rematch!.matchID);

  const next = {
    ...ada.seat,
    game: Carrom,
    playerID: '1',
    matchID: (await tableOf(match)).rematch!.matchID!,
  };
  const { table } = await connect(next);
  expect(table).toMatchObject({ gameName: 'carrom', status: 'waiting', series: [0, 0] });
  expect(table.seats.map(({ name }) => name !== undefined)).toEqual([true, true, false, false]);
  expect((await recordOf(next)).setupData).toEqual({ rules: 'icf' });
});

test('nobody agrees to terms that they have not seen', async () => {
  const { match, people } = await finishedMatch();
  await people[0].act({ type: 'rematch' });
  await people[1].act({ type: 'rematch', terms });
  expect((await tableOf(match)).rematch).toEqual({ wantedBy: ['1'], terms });
  await people[0].act({ type: 'rematch' });
  expect((await tableOf(match)).rematch).toEqual({ wantedBy: ['0'] });
});

test.for([
  [{ gameName: 'chess' }, 'game-not-found'],
  [{ numPlayers: 5 }, 'bad-player-count'],
  [{ gameName: 'tally', numPlayers: 1 }, 'bad-player-count'],
  [{ setupData: { rules: 'mine' } }, 'bad-setup'],
  [{ setupData: 'x'.repeat(3000) }, 'too-large'],
  [{ clock: { kind: 'move', seconds: 0 } }, 'malformed'],
])('terms with %j are refused at once', async ([change, code]) => {
  const { match, people } = await finishedMatch();
  expect(await people[0].act({ type: 'rematch', terms: Object.assign({}, terms, change) })).toBe(
    code,
  );
  expect((await tableOf(match)).rematch).toBeUndefined();
});

test('other terms are no way round a hook that decides who plays what', async () => {
  await useHost('hooks');
  const { people } = await finishedMatch();
  const other = { gameName: 'sketch', numPlayers: 2 };
  expect(await people[0].act({ type: 'rematch', terms: other })).toBe('not-allowed');
  expect(await people[0].act({ type: 'rematch' })).toBeUndefined();
});

test('proposing one game after another uses up a seat’s changes', async () => {
  await setLimits({ changesPerSeat: 2 });
  const { people } = await finishedMatch();
  const answers = [];
  for (const start of [1, 2, 3]) {
    const other = { gameName: 'tally', numPlayers: 2, setupData: { start } };
    answers.push(await people[0].act({ type: 'rematch', terms: other }));
  }
  expect(answers).toEqual([undefined, undefined, 'allowance-spent']);
});
