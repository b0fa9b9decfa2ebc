import { expect, test } from 'vitest';
import { auction } from './games/auction';
import { cards } from './games/cards';
import { ownersIn } from './games/secrets';
import { sketch } from './games/sketch';
import { playScript } from './script';
import { useServers } from './servers';
import { Twins } from './twins';

const servers = useServers();

test.for([
  { trial: cards, seatsHaveSecrets: true },
  { trial: auction, seatsHaveSecrets: true },
  { trial: sketch, seatsHaveSecrets: false },
])('no secret of $trial.game.name reaches anyone else', async ({ trial, seatsHaveSecrets }) => {
  const { twins } = await playScript(servers, trial, 3);
  const { host } = twins;
  for (const index of host.players.keys()) await host.connect(index);

  const match = `/api/matches/${host.matchID}`;
  const paths = [`${match}/record`, match, `/games/${trial.game.name}/${host.matchID}`];
  const pages = await Promise.all(
    paths.map(async (path) => {
      const response = await fetch(servers.host.url + path);
      expect(response.status, path).toBe(200);
      return response.text();
    }),
  );
  expect(JSON.parse(pages[0]).steps.at(-1).G).toEqual(host.views().at(-1).G);

  for (const [index, { playerID }] of host.tickets.entries()) {
    const heard = [...host.frames[index], ...pages].join('\n');
    expect(ownersIn(heard)).toEqual(playerID && seatsHaveSecrets ? [playerID] : []);
    expect(heard).not.toMatch(/"seed"|prngstate/);
    for (const { credentials } of host.tickets.slice(0, -1)) {
      expect(heard).not.toContain(credentials);
    }
  }
});

test('on purpose, only the stock server shows a spectator the first deal', async () => {
  const twins = new Twins(servers, cards.game);
  await twins.both((table) => table.open(2));
  const [onStock, onHost] = [twins.stock, twins.host].map(({ players }) =>
    ownersIn(JSON.stringify(players.at(-1)!.client.getInitialState())),
  );
  expect(onStock).toEqual(['0', '1', 'server']);
  expect(onHost).toEqual([]);
});
