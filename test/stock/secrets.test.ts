import { expect, test } from 'vitest';
import { auction } from './games/auction';
import { cards } from './games/cards';
import { ownersIn } from './games/secrets';
import { sketch } from './games/sketch';
import { playScript } from './script';
import { useServers } from './servers';
import { MatchPair, mixedTestServer } from './match-pair';

const servers = useServers();

test.for([
  { testGame: cards, seatsHaveSecrets: true },
  { testGame: auction, seatsHaveSecrets: true },
  { testGame: sketch, seatsHaveSecrets: false },
])(
  'no secret of $testGame.game.name reaches anyone else',
  async ({ testGame, seatsHaveSecrets }) => {
    const { pair } = await playScript(servers, testGame, 3, mixedTestServer);
    const { host } = pair;
    for (const index of host.players.keys()) await host.connect(index);

    const match = `/api/matches/${host.matchID}`;
    const paths = [`${match}/record`, match, `/games/${testGame.game.name}/${host.matchID}`];
    const pages = await Promise.all(
      paths.map(async (path) => {
        const response = await fetch(servers.host.url + path);
        expect(response.status, path).toBe(200);
        return response.text();
      }),
    );
    expect(JSON.parse(pages[0]).steps.at(-1).G).toEqual(host.views().at(-1).G);

    for (const [index, { playerID }] of host.seats.entries()) {
      const received = [...host.frames[index], ...pages].join('\n');
      expect(ownersIn(received)).toEqual(playerID && seatsHaveSecrets ? [playerID] : []);
      expect(received).not.toMatch(/"seed"|prngstate/);
      for (const { credentials } of host.seats.slice(0, -1)) {
        expect(received).not.toContain(credentials);
      }
    }
  },
);

test('on purpose, only the stock server shows a spectator the first deal', async () => {
  const pair = new MatchPair(servers, cards.game);
  await pair.both((match) => match.open(2));
  const [onStock, onHost] = [pair.stock, pair.host].map(({ players }) =>
    ownersIn(JSON.stringify(players.at(-1)!.client.getInitialState())),
  );
  expect(onStock).toEqual(['0', '1', 'server']);
  expect(onHost).toEqual([]);
});
