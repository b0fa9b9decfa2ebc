import { expect, test } from 'vitest';
import { Carrom } from '../../games';
import { connect, startMatch, until } from './support/people';

test('a Carrom handicap stays with its player in a rematch', async () => {
  const { people } = await startMatch(Carrom, { setupData: { pockets: 'real', handicap: '9-5' } });
  expect(people[1].state.G).toMatchObject({ pockets: 'real', coins: [9, 5] });
  await people[0].act({ type: 'resign' });
  for (const person of people) await person.act({ type: 'rematch' });
  await until(() => people[1].table.rematch?.matchID !== undefined);

  const matchID = people[1].table.rematch!.matchID!;
  const weaker = await connect({ ...people[1].seat, matchID, playerID: '0' });
  expect(weaker.table.seats[0]).toMatchObject({ name: 'Player 1' });
  expect(weaker.state.G).toMatchObject({ pockets: 'real', coins: [5, 9] });
});
