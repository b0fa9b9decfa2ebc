/** From a real match in workerd to the stand-in push service. The Worker's time stands still. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { Ringo } from '../../games';
import { PUSH_PATH } from '../../protocol/push';
import { TestClient } from '../../lab/harness/client';
import { randomMove } from '../../lab/harness/moves';
import { hostTestServer, RAISED_LIMITS } from '../../lab/harness/test-server';
import { bearer } from '../../lab/harness/visitor';
import { hostWorker, siteObjects, startWorkerd } from '../../cli/serve/workerd';
import { bundleWorker } from '../../lab/tasks/bundle.js';
import { PushService } from './service';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY_CLOCK = { clock: { kind: 'move', seconds: 86_400 } };

const logged: string[] = [];
let folder, host, service: PushService;
// Ahead of the real time, so that no alarm fires by itself.
let now = Date.now() + 24 * HOUR;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tavolo-'));
  service = await PushService.start();
  service.now = () => now;
  await bundleWorker('test/push/worker.ts', join(folder, 'worker.js'));
  const worker = { ...hostWorker(join(folder, 'worker.js')), durableObjects: siteObjects() };
  host = await startWorkerd({
    data: folder,
    worker,
    onLine: (line) => logged.push(line),
    vars: { TAVOLO_PUSH_SERVICES: service.url, TAVOLO_LIMITS: JSON.stringify(RAISED_LIMITS) },
  });
  await new Browser().wait(0);
});

afterEach(() => assertNoFaults());

afterAll(async () => {
  await service.stop();
  await host.stop();
  await rm(folder, { recursive: true });
});

const assertNoFaults = () => expect(service.faults).toEqual([]);
const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 });

/** A person's browser, with its cookie. It has no page open except during `visit`. */
class Browser {
  #cookie = '';

  async fetch(method: string, path: string, body?: unknown, headers = {}) {
    const response = await fetch(host.url + path, {
      method,
      headers: { Cookie: this.#cookie, ...headers },
      body: JSON.stringify(body),
    });
    this.#cookie = response.headers.get('Set-Cookie')?.split(';')[0] ?? this.#cookie;
    return response;
  }

  async call(method: string, path: string, body?: unknown, headers = {}) {
    const response = await this.fetch(method, path, body, headers);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  async subscribe(language = 'en') {
    const inbox = service.subscribe((await this.call('POST', `${PUSH_PATH}/key`)).publicKey);
    await this.call('POST', `${PUSH_PATH}/subscribe`, {
      endpoint: inbox.endpoint,
      keys: inbox.keys,
      language,
    });
    return inbox;
  }

  async sit(matchID: string, playerName: string) {
    const joined = await this.call('POST', `/games/ringo/${matchID}/join`, { playerName });
    const seat = { matchID, playerID: joined.playerID, credentials: joined.playerCredentials };
    if (this.#cookie) await this.call('POST', `/api/device/seats/${matchID}`, seat);
    return seat;
  }

  async invite(options = {}) {
    const body = { numPlayers: 2, unlisted: true, ...options };
    return this.sit((await this.call('POST', '/games/ringo/create', body)).matchID, 'Ada');
  }

  /** Waits until the device has been told this of a match. */
  knows({ matchID }, isSo: (summary) => boolean) {
    return until(async () => {
      const { matches } = await this.call('GET', '/api/device/matches');
      return isSo(matches.find(({ summary }) => summary.matchID === matchID).summary);
    });
  }

  /** Opens the match, does something there, and closes the page. */
  async visit(seat, task: (page: TestClient) => Promise<unknown>) {
    const page = await open(seat);
    await this.knows(seat, ({ present }) => present);
    await task(page);
    page.client.stop();
    await this.knows(seat, ({ present }) => !present);
  }

  /** Moves the time on. What the alarm then sends has been answered when this returns. */
  wait(ms: number, { matchID = '' } = {}) {
    now += ms;
    return this.call('GET', `/time?now=${now}&match=${matchID}`);
  }
}

async function open(seat) {
  const page = new TestClient(hostTestServer(host.url), Ringo, seat);
  onTestFinished(() => page.client.stop());
  await page.until(() => page.confirmed >= 0);
  return page;
}

async function move(page: TestClient) {
  await page.until(() => page.client.getState()!.isActive);
  const before = page.confirmed;
  const { name, args } = randomMove(Ringo, page.client.getState()!, () => 0);
  page.client.moves[name](...args);
  await page.until(() => page.confirmed > before);
}

const act = (page: TestClient, action) => page.transport.act(action);

/** Ada has subscribed and made the first move, and is away. Bob is at the board. */
async function adaHasMoved(options = {}) {
  const ada = new Browser();
  await ada.call('POST', `${PUSH_PATH}/key`);
  const seat = await ada.invite(options);
  const bob = await open(await new Browser().sit(seat.matchID, 'Bob'));
  await ada.visit(seat, move);
  return { ada, seat, bob, inbox: await ada.subscribe() };
}

test('an inviter is told once that the friend sat down, and the badge counts every turn', async () => {
  const ada = new Browser();
  const inbox = await ada.subscribe('it');
  const seats = [await ada.invite(), await ada.invite()];
  for (const [index, { matchID }] of seats.entries()) {
    await new Browser().sit(matchID, 'Bob');
    await until(() => inbox.messages.length > index);
  }
  await ada.wait(HOUR);
  expect(inbox.messages).toEqual(
    seats.map(({ matchID }, index) => ({
      matchID,
      title: 'Ringo con \u2068Bob\u2069',
      body: '\u2068Bob\u2069 ha preso posto. Tocca a te.',
      language: 'it',
      silent: false,
      waitingTurns: index + 1,
    })),
  );
});

test('a day clock brings the turn, one reminder, the result and the offer of a rematch', async () => {
  const { ada, bob, inbox } = await adaHasMoved(DAY_CLOCK);
  await move(bob);
  await until(() => inbox.messages.length === 1);
  await ada.wait(22 * HOUR - MINUTE);
  expect(inbox.texts).toEqual(['Your turn.']);
  await ada.wait(2 * MINUTE);
  await ada.wait(HOUR);
  act(bob, { type: 'resign' });
  await until(() => inbox.messages.length === 3);
  act(bob, { type: 'rematch' });
  await until(() => inbox.messages.length === 4);
  expect(inbox.texts).toEqual([
    'Your turn.',
    'Your time is nearly out: under 2 hours left.',
    'You won.',
    'You have been offered a rematch.',
  ]);
  expect(inbox.messages.map(({ silent }) => silent)).toEqual([false, false, true, false]);
  expect(inbox.messages.map(({ waitingTurns }) => waitingTurns)).toEqual([1, 1, 0, 0]);
});

test('a turn that begins under an open page is sent only if the page goes and stays away', async () => {
  const { ada, seat, bob, inbox } = await adaHasMoved();
  await ada.visit(seat, () => move(bob));
  await ada.visit(seat, move);
  await ada.wait(MINUTE);
  expect(inbox.texts).toEqual([]);
  await ada.visit(seat, () => move(bob));
  await ada.wait(MINUTE);
  expect(inbox.texts).toEqual(['Your turn.']);
});

test('a league’s match is announced once to a member who is away, and not to one who comes at once', async () => {
  const { clubID, key } = await new Browser().call('POST', '/api/clubs', { name: 'League' });
  const club = `/api/clubs/${clubID}`;
  const join = async (name: string) => {
    const browser = new Browser();
    const inbox = await browser.subscribe();
    const headers = bearer((await browser.call('POST', `${club}/members`, { name })).key);
    await browser.call('POST', `${club}/device`, {}, headers);
    return { browser, inbox, headers };
  };
  // Of two, whoever joined first has the first seat.
  const [ada, bob] = [await join('Ada'), await join('Bob')];
  const league = { gameName: 'ringo', roundDays: 7, ...DAY_CLOCK };
  await new Browser().call('POST', `${club}/tournaments`, league, bearer(key));
  const { seat } = await ada.browser.call('GET', club, undefined, ada.headers);

  await ada.browser.visit(seat, async () => {
    for (const ms of [11_000, MINUTE, HOUR]) {
      await bob.browser.wait(ms, seat);
      await ada.browser.wait(0);
    }
  });
  expect(ada.inbox.texts).toEqual([]);
  expect(bob.inbox.texts).toEqual(['Your club match is ready.']);
  expect(bob.inbox.messages).toMatchObject([{ matchID: seat.matchID, silent: false }]);
});

test('a visitor who sits down and leaves ten times rings three times', async () => {
  const [ada, visitor] = [new Browser(), new Browser()];
  const inbox = await ada.subscribe();
  const seat = await ada.invite();
  for (let visits = 0; visits < 10; visits++) {
    const guest = await visitor.sit(seat.matchID, 'Eve');
    await ada.knows(seat, ({ status }) => status === 'playing');
    await visitor.call('POST', `/games/ringo/${seat.matchID}/leave`, guest);
    await ada.knows(seat, ({ status }) => status === 'waiting');
  }
  await ada.wait(HOUR);
  await expect.poll(() => inbox.messages.length).toBe(6);
  expect(inbox.messages.filter(({ silent }) => !silent)).toHaveLength(3);
});

test('a service that never answers holds up neither the match nor the device', async () => {
  const { ada, seat, bob, inbox } = await adaHasMoved();
  inbox.answer = 'never';
  await move(bob);
  await until(() => inbox.messages.length === 1);
  await ada.visit(seat, move);
  await move(bob);
  await until(() => inbox.messages.length === 2);
  expect(inbox.hanging).toBe(2);
});

test.for([
  [503, 3],
  [429, 3],
  [406, 3],
  [403, 1],
  [307, 1],
])('a service that answers %d is asked %d times, and again next turn', async ([answer, tries]) => {
  const { ada, seat, bob, inbox } = await adaHasMoved();
  inbox.answer = answer;
  await ada.visit(seat, () => move(bob));
  for (let hours = 0; hours < 5; hours++) await ada.wait(HOUR);
  expect(inbox.messages).toHaveLength(tries);
  await ada.visit(seat, move);
  await move(bob);
  await expect.poll(() => inbox.messages.length).toBe(tries + 1);
});

test.for(['seconds', 'date'])(
  'Retry-After as %s is obeyed, and the reason logged',
  async (form) => {
    const { ada, seat, bob, inbox } = await adaHasMoved();
    inbox.answer = 429;
    inbox.retryAfter = form === 'date' ? new Date(now + 2 * HOUR).toUTCString() : '7200';
    await ada.visit(seat, () => move(bob));
    await ada.wait(MINUTE);
    await ada.wait(HOUR);
    expect(inbox.messages).toHaveLength(1);
    await ada.wait(HOUR);
    expect(inbox.messages).toHaveLength(2);
    await expect
      .poll(() => logged.find((line) => line.includes(seat.matchID)))
      .toMatch(/429.*StandIn/);
  },
);

test('a push that the device died sending is sent again, and then no more', async () => {
  const { ada, seat, bob, inbox } = await adaHasMoved();
  inbox.answer = 'never';
  await move(bob);
  await until(() => inbox.hanging === 1);
  await ada.call('GET', '/crash');
  inbox.answer = 201;
  await ada.wait(10_000, seat);
  await until(() => inbox.messages.length === 2);
  for (let hours = 0; hours < 3; hours++) await ada.wait(HOUR, seat);
  expect(inbox.texts).toEqual(['Your turn.', 'Your turn.']);
});

test('a page that fell silent just before the friend sat down is told of its turn', async () => {
  const ada = new Browser();
  const inbox = await ada.subscribe();
  const seat = await ada.invite();
  await open(seat);
  await new Browser().sit(seat.matchID, 'Bob');
  await ada.knows(seat, ({ present, yourTurn }) => present && yourTurn);
  // The heartbeat is timed by the real clock, which is far behind the Worker's.
  for (let times = 0; times < 2; times++) await ada.wait(MINUTE, seat);
  expect(inbox.texts).toEqual(['Your turn.']);
});

test('a token outlasts the device’s memory, and is replaced before it expires', async () => {
  const { ada, seat, bob, inbox } = await adaHasMoved();
  for (const ms of [MINUTE, 59 * MINUTE, 12 * HOUR]) {
    await ada.visit(seat, () => move(bob));
    await ada.wait(ms);
    await ada.call('GET', '/crash');
    await ada.visit(seat, move);
  }
  expect(inbox.tokens.map((token) => inbox.tokens.indexOf(token))).toEqual([0, 0, 2]);
});

test('a takeback, an offer and an ending each reach a player who is away', async () => {
  const { ada, seat, bob, inbox } = await adaHasMoved();
  const told = (count: number) => until(() => inbox.messages.length === count);
  await move(bob);
  await told(1);
  await ada.visit(seat, async (page) => {
    await move(page);
    act(page, { type: 'offer', kind: 'takeback' });
    await until(async () => (await ada.call('GET', `/api/matches/${seat.matchID}`)).offer);
  });
  act(bob, { type: 'answer', accept: true });
  await told(2);
  await ada.visit(seat, move);
  act(bob, { type: 'offer', kind: 'draw' });
  await told(3);
  await ada.visit(seat, async () => {});
  act(bob, { type: 'resign' });
  await told(4);
  expect(inbox.texts).toEqual([
    'Your turn.',
    'The takeback was accepted. Your turn.',
    'You have been offered a draw.',
    'You won.',
  ]);
  expect(inbox.messages.some(({ silent }) => silent)).toBe(false);
});

test('a subscription that is renewed without a language keeps the last', async () => {
  const { ada, bob } = await adaHasMoved();
  const { publicKey } = await ada.subscribe('it');
  await ada.call('POST', `${PUSH_PATH}/unsubscribe`);
  const inbox = service.subscribe(publicKey);
  await ada.call('POST', `${PUSH_PATH}/subscribe`, { endpoint: inbox.endpoint, keys: inbox.keys });
  await move(bob);
  await expect.poll(() => inbox.texts).toEqual(['Tocca a te.']);
});

test.for([404, 410])('%d ends the subscription', async (answer) => {
  const { ada, seat, bob, inbox } = await adaHasMoved(DAY_CLOCK);
  inbox.answer = answer;
  await ada.visit(seat, () => move(bob));
  await ada.wait(MINUTE);
  await ada.wait(23 * HOUR);
  expect(inbox.texts).toEqual(['Your turn.']);
});

test('turning notifications off also stops what was about to be sent', async () => {
  const { ada, seat, bob, inbox } = await adaHasMoved(DAY_CLOCK);
  await ada.visit(seat, () => move(bob));
  await ada.call('POST', `${PUSH_PATH}/unsubscribe`);
  const later = await ada.subscribe();
  await ada.wait(HOUR);
  await ada.call('POST', `${PUSH_PATH}/unsubscribe`);
  await ada.wait(22 * HOUR);
  expect([inbox.texts, later.texts]).toEqual([[], []]);
});

test('a browser keeps its key, even when it asks many times at once', async () => {
  const [ada, bob] = [new Browser(), new Browser()];
  await ada.call('POST', `${PUSH_PATH}/unsubscribe`);
  const keys = await Promise.all(
    [ada, ada, ada, bob].map((one) => one.call('POST', `${PUSH_PATH}/key`)),
  );
  expect(new Set(keys.map(({ publicKey }) => publicKey)).size).toBe(2);
});

test('a bad subscription is refused with its fault, and so is another site’s page', async () => {
  const { endpoint, keys } = service.subscribe('');
  const good = { endpoint, keys, language: 'en' };
  const answerTo = async (body, headers?) => {
    const response = await new Browser().fetch('POST', `${PUSH_PATH}/subscribe`, body, headers);
    return `${response.status} ${await response.text()}`;
  };
  // The stand-in's own port, under a name that the setting does not list.
  const unlisted = endpoint.replace('127.0.0.1', 'localhost');
  expect(await answerTo({ ...good, endpoint: unlisted })).toMatch(/^400 .*TAVOLO_PUSH_SERVICES/);
  expect(await answerTo({ ...good, endpoint: 'nowhere' })).toMatch(/^400 endpoint must be a URL/);
  expect(await answerTo({ ...good, keys: { ...keys, auth: 'a' } })).toMatch(/^400 keys.auth must/);
  expect(await answerTo({ ...good, language: 'de' })).toMatch(/^400 language must/);
  expect(await answerTo({ endpoint })).toBe('400 keys is required');
  expect(await answerTo(good, { Origin: 'https://other.example' })).toMatch(/^403/);
  expect(await answerTo(good)).toMatch(/^200/);
});
