import { LobbyClient } from 'boardgame.io/client';
import { expect, test } from 'vitest';
import { seededRandom } from '../../games/random';
import type { Picker } from './games/test-game';
import { useServers } from './servers';

const servers = useServers();

/**
 * Makes a script's calls on one server. Ids and credentials differ between servers, so each gets
 * an alias in the order of its first appearance: `<id 0>`, `<key 1>`.
 */
class LobbyCaller {
  readonly #secrets = new Map<string, string>();

  constructor(readonly url: string) {}

  async call(path: string, body?: object) {
    const response = await fetch(this.url + this.#expandAliases(path), {
      headers: { 'Content-Type': 'application/json' },
      ...(body && { method: 'POST', body: this.#expandAliases(JSON.stringify(body)) }),
    });
    const text = await response.text();
    for (const [, field, value] of text.matchAll(
      /"(matchID|nextMatchID|playerCredentials)":"(.+?)"/g,
    )) {
      const alias = `<${field === 'playerCredentials' ? 'key' : 'id'} ${this.#secrets.size}>`;
      if (![...this.#secrets.values()].includes(value)) this.#secrets.set(alias, value);
    }
    const reply = this.#insertAliases(text);
    const type = response.headers.get('Content-Type')?.split(';')[0];
    return {
      status: response.status,
      type,
      body: response.ok ? JSON.parse(reply, maskTimes) : reply,
    };
  }

  #expandAliases(text: string) {
    return text.replace(/<(id|key) \d+>/g, (alias) => this.#secrets.get(alias)!);
  }

  #insertAliases(text: string) {
    return [...this.#secrets].reduce((done, [alias, value]) => done.replaceAll(value, alias), text);
  }
}

const maskTimes = (key: string, value: unknown) => (key.endsWith('tedAt') ? typeof value : value);

/** Makes each call on both servers, and requires the same reply. */
function bothLobbies() {
  const [stock, host] = [new LobbyCaller(servers.stock.url), new LobbyCaller(servers.host.url)];
  return async (path: string, body?: object) => {
    const expected = await stock.call(path, body);
    // On purpose, this host does not repeat credentials.
    if (expected.status === 403) expected.body = expected.body.replace(/(credentials) .*/, '$1');
    expect(await host.call(path, body), `${path} ${JSON.stringify(body)}`).toEqual(expected);
    return expected;
  };
}

test('seeded calls, right and wrong, get the same replies', async () => {
  const call = bothLobbies();
  const random = seededRandom('lobby');
  const pick: Picker = (choices) => choices[Math.floor(random() * choices.length)];
  const matches = ['no-such-match'];
  const keys = new Map<string, string>();
  const seen = new Set<string>();

  const create = () =>
    call(`/games/${pick(['cards', 'cards', 'cards', 'chess'])}/create`, {
      numPlayers: pick([undefined, 1, 2, 2, 3, '3', 7, 0, 'many']),
      setupData: pick([undefined, undefined, { deck: 20 }, { deck: 99 }]),
      unlisted: pick([undefined, false, true]),
    });

  for (let calls = 0; calls < 700; calls++) {
    const matchID = pick([matches[0], ...matches.slice(-3), ...matches.slice(-2)]);
    const path = `/games/cards/${matchID}`;
    const playerID = pick(['0', '0', '1', '1', 1, '2', '9', undefined]);
    const key = keys.get(`${matchID} ${playerID}`) ?? 'none';
    const seat = { playerID, credentials: pick([key, key, key, key, 'wrong', undefined]) };
    const data = pick([undefined, undefined, { colour: 'red' }, 0]);
    const name = pick(['Anna', 'Niccolò 🎲', '<b>', '', undefined]);
    // On purpose, only the stock server lets anyone act in a match where nobody sits.
    const isOccupied = [...keys.keys()].some((held) => held.startsWith(`${matchID} `));
    const guarded = isOccupied || matchID === matches[0];
    const routes = {
      create,
      get: () => call(path),
      list: () => call(`/games/cards${pick(['', '?isGameover=false', '?isGameover=true'])}`),
      join: () => call(`${path}/join`, { playerID, playerName: name, data }),
      ...(guarded && {
        update: () => call(`${path}/update`, { ...seat, newName: pick([name, name, 7]), data }),
        rename: () => call(`${path}/rename`, { ...seat, newName: name }),
        leave: () => call(`${path}/leave`, seat),
        playAgain: () =>
          call(`${path}/playAgain`, {
            ...seat,
            numPlayers: pick([undefined, 4]),
            setupData: pick([undefined, { deck: 5 }, { deck: 99 }]),
            unlisted: pick([true, false]),
          }),
      }),
    };
    const route = pick([...Object.keys(routes), 'join', 'join']);
    const { status, body } = await routes[route]();
    seen.add(`${route} ${status}`);
    if (status !== 200) continue;
    if (route === 'create' || route === 'playAgain') matches.push(body.matchID ?? body.nextMatchID);
    if (route === 'join') keys.set(`${matchID} ${body.playerID}`, body.playerCredentials);
    if (route === 'leave') keys.delete(`${matchID} ${playerID}`);
  }

  const statuses = {
    create: [200, 400, 404],
    get: [200, 404],
    list: [200],
    join: [200, 403, 404, 409],
    update: [200, 403, 404],
    rename: [200, 403, 404],
    leave: [200, 403, 404],
    playAgain: [200, 400, 403, 404],
  };
  expect(seen).toEqual(
    new Set(
      Object.entries(statuses).flatMap(([route, all]) => all.map((one) => `${route} ${one}`)),
    ),
  );
});

test('the games, and matches filtered by time, are listed alike', async () => {
  const call = bothLobbies();
  await call('/games');
  await call('/games/auction/create', { numPlayers: 3 });
  const tomorrow = Date.now() + 86_400_000;
  const filters = {
    [`updatedBefore=${tomorrow}`]: 1,
    [`updatedAfter=${tomorrow}`]: 0,
    'updatedBefore=1': 0,
    'updatedAfter=1&isGameover=FALSE': 1,
    'updatedBefore=soon&isGameover=perhaps': 1,
  };
  for (const [filter, count] of Object.entries(filters)) {
    expect((await call(`/games/auction?${filter}`)).body.matches).toHaveLength(count);
  }
});

test('on purpose, this host checks the game, and keeps a rematch unlisted', async () => {
  const statusOf = (reply: Promise<unknown>) =>
    reply.then(
      () => 'HTTP status 200',
      (error: Error) => error.message,
    );
  const observe = async ({ url }: { url: string }) => {
    const lobby = new LobbyClient({ server: url });
    const { matchID } = await lobby.createMatch('sketch', { numPlayers: 2, unlisted: true });
    const stranger = { playerID: '1', credentials: 'none', newName: 'Eve' };
    const emptySeat = await statusOf(lobby.updatePlayer('sketch', matchID, stranger));
    const otherGame = await statusOf(lobby.getMatch('cards', matchID));
    const { playerID, playerCredentials } = await lobby.joinMatch('sketch', matchID, {
      playerName: 'Anna',
    });
    const next = await lobby.playAgain('sketch', matchID, {
      playerID,
      credentials: playerCredentials,
    });
    const { unlisted } = await lobby.getMatch('sketch', next.nextMatchID);
    return [emptySeat, otherGame, unlisted];
  };
  expect(await observe(servers.stock)).toEqual(['HTTP status 200', 'HTTP status 200', false]);
  expect(await observe(servers.host)).toEqual(['HTTP status 200', 'HTTP status 404', true]);
});
