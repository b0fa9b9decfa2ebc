/** How often a client asks a host that is in trouble. The time is simulated, since it takes hours. */
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { createMatch } from '../../client/transport/lobby';
import { isOutage } from '../../client/transport/request';
import { MatchSocket } from '../../client/transport/match-socket';

const [MINUTE, HOUR] = [60_000, 3_600_000];
const SYNC = { type: 'sync', state: { _stateID: 0 }, log: [], table: {}, chat: [], now: 0 };

let page;

beforeEach(() => {
  vi.useFakeTimers();
  page = new EventTarget();
  vi.stubGlobal('document', { hidden: false });
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  vi.stubGlobal('navigator', { onLine: true });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function setHidden(hidden: boolean) {
  document.hidden = hidden;
  page.dispatchEvent(new Event('visibilitychange'));
}

/** What a host may do with a new socket. */
const HOSTS = {
  down: (socket) => socket.drop(),
  refusing(socket) {
    socket.answer({ type: 'refusal', code: 'too-many-requests', final: false });
    socket.drop();
  },
  silent: (socket) => socket.open(),
  dropping(socket) {
    socket.answer(SYNC);
    setTimeout(() => socket.drop(), 6000);
  },
  working: (socket) => socket.answer(SYNC),
};

function connect(host: keyof typeof HOSTS) {
  const client = { host, tries: [] as number[], socket: undefined, state: '' };
  class Socket extends EventTarget {
    readyState = 0;
    constructor() {
      super();
      client.tries.push(Date.now());
      client.socket = this;
      setTimeout(() => HOSTS[client.host](this));
    }
    open() {
      this.readyState = 1;
      this.dispatchEvent(new Event('open'));
    }
    receive(data) {
      this.dispatchEvent(new MessageEvent('message', { data }));
    }
    answer(frame) {
      if (this.readyState === 0) this.open();
      this.receive(JSON.stringify(frame));
    }
    send(text) {
      if (text === 'ping') setTimeout(() => this.receive('pong'));
    }
    close() {
      this.readyState = 3;
    }
    drop() {
      this.close();
      this.dispatchEvent(new Event('close'));
    }
  }
  const socket = new MatchSocket(
    { server: 'https://host.example', WebSocket: Socket },
    {
      onSync() {},
      onState() {},
      onTable() {},
      onChat() {},
      onRefusal() {},
      onConnection: (state) => (client.state = state),
    },
  );
  socket.open('match', { game: 'ringo' });
  onTestFinished(() => socket.close());
  return client;
}

test.each(['down', 'refusing', 'silent', 'dropping'])(
  'a host that is %s is tried about once a minute',
  (host) => {
    const { tries } = connect(host);
    vi.advanceTimersByTime(HOUR);
    const before = tries.length;
    vi.advanceTimersByTime(HOUR);
    expect(tries.length - before).toBeGreaterThanOrEqual(40);
    expect(tries.length - before).toBeLessThanOrEqual(90);
  },
);

test.each([
  ['lasted', () => vi.advanceTimersByTime(MINUTE)],
  ['brought a move', ({ socket }) => socket.answer({ type: 'update', state: { _stateID: 1 } })],
])('after a long outage, a socket that %s makes the next tries quick again', (_, prove) => {
  const client = connect('down');
  vi.advanceTimersByTime(HOUR);
  client.host = 'working';
  while (client.state !== 'open') vi.advanceTimersByTime(1000);
  prove(client);
  client.socket.drop();
  vi.advanceTimersByTime(310);
  expect(client.state).toBe('open');
});

test('a hidden page keeps its socket, and comes back after a deploy', () => {
  const client = connect('working');
  setHidden(true);
  vi.advanceTimersByTime(HOUR);
  expect(client.tries).toHaveLength(1);
  client.host = 'down';
  client.socket.drop();
  vi.advanceTimersByTime(1000);
  client.host = 'working';
  vi.advanceTimersByTime(1500);
  expect(client.state).toBe('open');
});

test.each([
  ['shown', () => setHidden(false)],
  ['back online', () => page.dispatchEvent(new Event('online'))],
])('a hidden page stops trying, and tries at once when it is %s', (_, wake) => {
  const client = connect('down');
  setHidden(true);
  vi.advanceTimersByTime(24 * HOUR);
  expect(client.tries).toHaveLength(21);
  expect(client.tries.at(-1) - client.tries[0]).toBeGreaterThan(5 * MINUTE);
  client.host = 'working';
  wake();
  vi.advanceTimersByTime(1);
  expect(client.state).toBe('open');
});

test.each([
  [503, {}, 4, 4300],
  [429, {}, 1, 0],
  [429, { 'Tavolo-Code': 'too-many-requests', 'Retry-After': '60' }, 1, 0],
  [429, { 'Tavolo-Code': 'too-many-requests', 'Retry-After': '2' }, 4, 7000],
])('a %i with %j is an outage, after %i tries in %i ms', async (status, headers, tries, ms) => {
  const times: number[] = [];
  vi.stubGlobal('fetch', async () => {
    times.push(Date.now());
    return new Response('', { status, headers });
  });
  const failure = createMatch('ringo', {}).catch(isOutage);
  await vi.advanceTimersByTimeAsync(MINUTE);
  expect([await failure, times.length, times.at(-1) - times[0]]).toEqual([true, tries, ms]);
});
