// Three to five sides: whom the game waits for, who is knocked out, and who wins when play stops.

/* oxlint-disable vitest/no-standalone-expect -- the property's checks are in the methods of `Run` */
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { awaitedAt, runningSides } from '../../protocol/table';
import { TestBrowser } from './support/browser';
import { advanceTime, DAY_MS, freezeTime, passTime, setLimits, useHost } from './support/control';
import { BotMelee, Chatty, Lives, Melee, QuietMelee } from './support/party-games';
import {
  create,
  flushAll,
  join,
  leave,
  RawSocket,
  recordOf,
  startMatch,
  tableOf,
  until,
} from './support/people';

const BANK = { kind: 'bank', seconds: 100, increment: 0 };
const RESIGN = { type: 'resign' } as const;

beforeEach(async () => {
  await useHost('plain');
  await setLimits({ lagCreditMs: 0 });
  await freezeTime();
});

/** Everybody has had a turn, so that the clocks run. */
async function begun(game, numPlayers, body = {}) {
  const started = await startMatch(game, { numPlayers, ...body });
  for (const person of started.people) expect(await person.move('score')).toBeUndefined();
  await flushAll(...started.people);
  return started;
}

describe('a seat that is knocked out', () => {
  async function withLastFolded() {
    const started = await startMatch(Melee, { numPlayers: 3 });
    const [ada, bob, cy] = started.people;
    for (const person of [ada, bob]) await person.move('score');
    await cy.move('fold');
    return { ...started, ada, bob, cy };
  }

  test('does not win by another’s resignation', async () => {
    const { ada } = await withLastFolded();
    await ada.act(RESIGN);
    expect(ada.table).toMatchObject({ gameover: { winners: ['1'] }, series: [0, 1, 0] });
  });

  test('is not asked about a draw, and has no share in it', async () => {
    const { ada, bob, cy } = await withLastFolded();
    const browser = await TestBrowser.holding(cy.seat);
    await ada.act({ type: 'offer', kind: 'draw' });
    expect(await cy.act({ type: 'answer', accept: false })).toBe('not-allowed');
    await bob.act({ type: 'answer', accept: true });
    expect(bob.table).toMatchObject({ gameover: { losers: ['2'] }, series: [0.5, 0.5, 0] });
    await expect.poll(async () => (await browser.summaries())[0].result).toBe('lost');
  });

  test('cannot end the match, by any action or by leaving', async () => {
    const { match, cy } = await withLastFolded();
    for (const action of [RESIGN, { type: 'abort' }, { type: 'offer', kind: 'draw' }]) {
      expect(await cy.act(action)).toBe('not-allowed');
    }
    await leave(cy.seat);
    expect(await tableOf(match)).toMatchObject({ status: 'playing', eliminated: ['2'] });
  });

  test('may be named by the game', async () => {
    const [ada] = (await startMatch(Lives, { numPlayers: 3 })).people;
    await ada.move('shoot', 2);
    await ada.act(RESIGN);
    expect(ada.table.gameover).toMatchObject({ winners: ['1'] });
  });
});

describe('when one of four sides drops out of a game that says nothing', () => {
  const WAYS = [
    ['resignation', (_, [ada]) => ada.act(RESIGN)],
    ['time', (match, people) => passTime(match, 100_000, ...people)],
  ];

  test.each(WAYS)('by %s, a bot takes over where there is one', async (reason, goOut) => {
    const { match, people } = await begun(QuietMelee, 4, { clock: BANK });
    await goOut(match, people);
    await passTime(match, 1000);
    const out = [{ seat: '0', reason, bot: 1 }];
    expect(await tableOf(match)).toMatchObject({ status: 'playing', out, awaited: ['1'] });
  });

  test.each(WAYS)('by %s, nobody wins where there is none', async (reason, goOut) => {
    const { match, people } = await begun(Melee, 4, { clock: BANK });
    await goOut(match, people);
    expect(await tableOf(match)).toMatchObject({
      gameover: { reason, by: '0', winners: [], losers: ['0'] },
      series: [0, 0.5, 0.5, 0.5],
    });
  });

  test('a claim against the one who is away does not win it either', async () => {
    const { match, people } = await begun(Melee, 4, { clock: BANK });
    const [ada, ...others] = people;
    ada.client.stop();
    await until(async () => !(await tableOf(match)).seats[0].connected);
    await advanceTime(60_000, ...others);
    expect(await others[0].act({ type: 'claim' })).toBeUndefined();
    expect(others[0].table.gameover).toMatchObject({ winners: [], losers: ['0'] });
  });
});

describe('a seat that may only react', () => {
  test('is not timed, gains no time by it, and is not told that it is its turn', async () => {
    const clock = { ...BANK, increment: 5 };
    const { match, people } = await begun(Melee, 2, { clock });
    const [ada, bob] = people;
    await ada.move('score');
    const before = ada.table.clock!.remainingMs[0];
    await ada.move('heckle');
    expect(ada.table.clock).toMatchObject({ remainingMs: [before, 100_000], running: { side: 1 } });
    const browser = await TestBrowser.holding(ada.seat);
    expect((await browser.summaries())[0].yourTurn).toBeUndefined();
    await passTime(match, 100_000, ada, bob);
    expect(ada.table.gameover).toMatchObject({ winners: ['0'], reason: 'time' });
  });

  test.each([
    [QuietMelee, 0],
    [BotMelee, 1],
  ])('holds nobody up when it is a bot’s, in $name', async (game, heckles) => {
    const {
      match,
      people: [ada],
    } = await startMatch(game, { bots: { 1: 1 } });
    await passTime(match, 60_000, ada);
    expect([ada.table.botFault, ada.state.G.heckles.length]).toEqual([undefined, heckles]);
  });

  test('cannot run another’s time out by making their moves stale', async () => {
    const [ada, bob] = (await startMatch(Chatty, { clock: BANK })).people;
    for (const person of [ada, bob]) await person.move('done');
    for (let times = 0; times < 5; times++) {
      await bob.move('poke');
      await advanceTime(100);
    }
    expect(bob.table.clock).toMatchObject({
      remainingMs: [100_000, 100_000],
      running: { side: 0 },
    });
  });

  test('is not timed in a turn of several moves that is open to all', async () => {
    const [ada, bob] = (await startMatch(Chatty, { clock: BANK })).people;
    for (const person of [ada, bob]) await person.move('done');
    for (const [person, move] of [
      [ada, 'think'],
      [bob, 'chat'],
    ]) {
      await person.move(move);
      expect(runningSides(person.table.clock)).toEqual([0]);
    }
  });
});

const HOSTILE = [
  ...[1, 'nobody', '9', ['1'], { a: 1 }].flatMap((next) => [
    { type: 'event', name: 'endTurn', args: [{ next }] },
    { type: 'move', name: 'handTo', args: [next] },
  ]),
  { type: 'event', name: 'setActivePlayers', args: [{ value: { nobody: 'act' } }] },
  { type: 'event', name: 'setActivePlayers', args: [['length']] },
  { type: 'event', name: 'setActivePlayers', args: [null] },
  { type: 'event', name: 'pass', args: [{ next: '0' }] },
  { type: 'event', name: 'endGame', args: [{ winner: '0' }] },
];

const WEIGHTS = {
  play: 12,
  heckle: 3,
  hostile: 4,
  wait: 8,
  resign: 1,
  leave: 1,
  draw: 2,
  claim: 1,
};

const scenario = fc.record({
  hasBots: fc.boolean(),
  numPlayers: fc.constantFrom(3, 4, 5),
  clock: fc.constantFrom(BANK, { kind: 'move', seconds: 50 }),
  commands: fc.array(
    fc.record({
      name: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, n]) => Array(n).fill(name))),
      pick: fc.nat(1000),
      move: fc.constantFrom('score', 'score', 'fold', 'poll'),
      ms: fc.constantFrom(1000, 20_000, 70_000, 110_000),
    }),
    { minLength: 10, maxLength: 24 },
  ),
});

/** A match of Melee, beside what the game itself says of it and the time that each seat was waited for. */
class Run {
  sockets = new Map<string, RawSocket>();
  keys = new Map();
  waitedMs = {};
  table;
  G;

  constructor(
    readonly match,
    readonly clock,
  ) {}

  async #look() {
    this.table = await tableOf(this.match);
    const { steps } = await recordOf(this.match);
    this.G = steps.at(-1)!.G;
    return steps.length - 1;
  }

  /** Gives the code of the refusal, if there is one. */
  async send(seat, frame) {
    const socket = this.sockets.get(seat)!;
    const from = socket.frames.length;
    const codes = () => socket.frames.slice(from).flatMap(({ code }) => code ?? []);
    socket.send({ args: [], stateID: await this.#look(), ...frame });
    socket.send('');
    await until(() => codes().includes('malformed'));
    return codes().find((code) => code !== 'malformed');
  }

  /** Time passes in small parts, since whom the game waits for may change meanwhile. */
  async #wait(ms) {
    for (let left = ms; left > 0 && !this.table.gameover; left -= 10_000) {
      const part = Math.min(left, 10_000);
      for (const seat of this.G.waiting) this.waitedMs[seat] = (this.waitedMs[seat] ?? 0) + part;
      await passTime(this.match, part);
      for (const socket of this.sockets.values()) await socket.ask({ type: 'time' });
      await this.#look();
    }
  }

  async take({ name, pick, move, ms }) {
    const choose = (list) => list[pick % list.length];
    const isOut = (seat) => this.table.out?.some((out) => out.seat === seat);
    const seat = choose([...this.sockets.keys()]);
    const mover = choose(this.G.waiting.filter((id) => this.sockets.has(id) && !isOut(id)));
    const act = (by, action) => this.send(by, { type: 'act', action });

    if (name === 'wait') await this.#wait(ms);
    if (name === 'heckle') await this.send(seat, { type: 'move', name });
    if (name === 'resign') await act(seat, RESIGN);
    if (name === 'claim') await act(seat, { type: 'claim' });
    if (name === 'draw') {
      for (const each of this.sockets.keys()) await act(each, { type: 'offer', kind: 'draw' });
    }
    if (name === 'leave' && this.sockets.size > 2) {
      await leave(this.keys.get(seat));
      this.sockets.delete(seat);
    }
    if (name === 'play' && mover) {
      const isVote =
        (await recordOf(this.match)).steps.at(-1)!.ctx.activePlayers![mover] === 'vote';
      expect(
        await this.send(mover, { type: 'move', name: isVote ? 'vote' : move }),
      ).toBeUndefined();
    }
    if (name === 'hostile' && mover) {
      const { clock } = this.table;
      const frame = choose(HOSTILE);
      expect(await this.send(mover, frame), JSON.stringify(frame)).toBeDefined();
      expect((await tableOf(this.match)).clock).toEqual(clock);
    }
  }

  async check() {
    await this.#look();
    const { table, G } = this;
    const { gameover, out = [], eliminated = [], series } = table;
    const gone = [...G.folded, ...out.map(({ seat }) => seat)];
    expect(eliminated.toSorted()).toEqual(G.folded.toSorted());

    const isByTime = gameover?.reason === 'time';
    const late = out.flatMap(({ seat, reason }) => (reason === 'time' ? seat : []));
    for (const seat of [...late, ...(isByTime && gameover.by ? [gameover.by] : [])]) {
      const limitMs = this.clock.seconds * 1000;
      expect(
        this.waitedMs[seat],
        'nobody loses on time who was not awaited',
      ).toBeGreaterThanOrEqual(limitMs);
    }
    if (!gameover) {
      expect(awaitedAt(table).toSorted()).toEqual(G.waiting.toSorted());
      expect(G.waiting, 'somebody can move').not.toEqual([]);
      const people = G.waiting.filter((seat) => !gone.includes(seat)).map(Number);
      expect(people).toEqual(expect.arrayContaining(runningSides(table.clock)));
      return;
    }
    const winners = gameover.winners ?? [gameover.winner];
    expect(winners.length).toBeLessThan(2);
    expect(
      winners.filter((seat) => gone.includes(seat)),
      'nobody wins who was out',
    ).toEqual([]);
    expect(gone.filter((seat) => series[seat] > 0)).toEqual([]);
  }
}

test('whatever happens, the match goes on or has a true result', { timeout: 300_000 }, async () => {
  const reached = new Set<string>();
  const property = fc.asyncProperty(
    fc.noBias(scenario),
    async ({ hasBots, numPlayers, clock, commands }) => {
      await freezeTime();
      const run = new Run(await create(hasBots ? BotMelee : Melee, { numPlayers, clock }), clock);
      for (let seat = 0; seat < numPlayers; seat++) {
        const key = await join(run.match);
        run.keys.set(key.playerID, key);
        run.sockets.set(key.playerID, await RawSocket.hello(key));
      }
      for (const seat of run.sockets.keys()) await run.send(seat, { type: 'move', name: 'score' });
      await run.check();
      for (const command of commands) {
        if (run.table.gameover) break;
        await run.take(command);
        await run.check();
      }
      const { gameover, out = [], eliminated } = run.table;
      if (gameover) reached.add(gameover.reason || 'rules');
      if (gameover && eliminated) reached.add('an ending after a knock-out');
      for (const { reason } of out) reached.add(`out by ${reason}`);

      for (const socket of run.sockets.values()) socket.close();
      await passTime(run.match, DAY_MS);
      const { status, seats } = await tableOf(run.match);
      // A clock does not run against seats that are all free.
      const hasFreeSeat = seats.some(({ name }) => !name);
      expect(status === 'over' || hasFreeSeat, 'a forgotten match ends').toBe(true);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 30, endOnFailure: true });
  const endings = ['time', 'resignation', 'agreement', 'an ending after a knock-out'];
  const ways = ['time', 'resignation', 'abandonment'].map((reason) => `out by ${reason}`);
  expect([...endings, ...ways].filter((name) => !reached.has(name))).toEqual([]);
});
