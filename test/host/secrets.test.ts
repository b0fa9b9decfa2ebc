// A card game with marked secrets, and a search of all that each person is sent.

import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { freezeTime, passTime, restart, useHost } from './support/control';
import { post, request } from './support/network';
import { Ballot, Marked, marksIn, Scripted } from './support/party-games';
import {
  connect,
  create,
  join,
  leave,
  RawSocket,
  recordOf,
  startMatch,
  tableOf,
  until,
} from './support/people';

beforeEach(async () => {
  await useHost('plain');
  await freezeTime();
});

const handOf = ({ state, seat }) => state.G.hands[seat.playerID];

test('others get a move’s arguments only if it says redact: false', async () => {
  const { match, people } = await startMatch(Marked);
  const [ada, bob] = people;
  const [first, second] = handOf(ada);
  await ada.move('discard', first, 'swordfish');
  await ada.move('show', second);
  await bob.socket.flush();
  const argsIn = ({ log }) => log.map(({ action }) => action.payload.args);
  expect(argsIn(ada.state)).toEqual([[first, 'swordfish'], [second]]);
  expect(argsIn(bob.state)).toEqual([null, [second]]);
  expect((await recordOf(match)).steps.slice(1).map(({ move }) => move!.args)).toEqual([
    [],
    [second],
  ]);
});

test('nor do they get its name, where only that tells one secret choice from another', async () => {
  const { match, people } = await startMatch(Ballot, { numPlayers: 3 });
  const [ada, bob, cy] = people;
  const plays = [
    [ada, 'wave'],
    [ada, 'aye'],
    [bob, 'nay'],
    [cy, 'nay'],
  ];
  for (const [person, name] of plays) {
    await person.socket.flush();
    await person.move(name);
  }
  await ada.socket.flush();
  await restart();
  const namesIn = ({ log }) =>
    log
      .filter(({ action }) => action.type === 'MAKE_MOVE')
      .map(({ action }) => action.payload.type);
  expect(namesIn(ada.state)).toEqual(['wave', 'aye', '?', '?']);
  expect(namesIn((await connect(bob.seat)).state)).toEqual(['wave', '?', 'nay', '?']);
  const { steps } = await recordOf(match);
  expect(steps.slice(1).map(({ move }) => move!.name)).toEqual(['wave', '?', '?', '?']);
});

test('a permissive host passes them on, as the stock server does', async () => {
  await useHost('permissive');
  const { match, people } = await startMatch(Marked);
  await people[0].move('discard', handOf(people[0])[0], 'swordfish');
  expect((await recordOf(match)).steps[1].move!.args).toContain('swordfish');
});

test.each([
  ['stands up', (_maker, guest) => leave(guest.seat)],
  ['is removed', (maker) => maker.act({ type: 'removeGuest', seat: '1' })],
])(
  'whoever looks at a hand and %s leaves a new deal behind, which they are not sent',
  async (_how, go) => {
    const { match, people } = await startMatch(Marked);
    const [ada, looker] = people;
    const oldHand = handOf(ada);
    await go(ada, looker);
    const friend = await connect(await join(match));
    await ada.socket.flush();
    expect(looker.socket.received.join()).not.toContain(handOf(friend)[0]);
    expect(handOf(ada)).not.toEqual(oldHand);
    expect(await ada.move('discard', handOf(ada)[0], '')).toBeUndefined();
  },
);

test.each([
  [['spy', 'guard'], 'over'],
  [['guard', 'guard'], 'waiting'],
])(
  'if the deal is always %j, a seat that is left makes the match %s',
  async (setupData, status) => {
    const { match, people } = await startMatch(Scripted, { setupData });
    await leave(people[1].seat);
    expect((await tableOf(match)).status).toBe(status);
  },
);

test('a hand that has been played from goes to a bot, and to no other person', async () => {
  const { match, people } = await startMatch(Marked, { numPlayers: 3 });
  await people[0].move('draw');
  await leave(people[1].seat);
  await expect(join(match)).rejects.toThrow('409');
  expect((await tableOf(match)).out).toMatchObject([{ seat: '1', bot: 1 }]);
});

const WEIGHTS = {
  join: 6,
  discard: 8,
  draw: 3,
  tax: 2,
  show: 1,
  crash: 1,
  spoil: 1,
  endTurn: 4,
  undo: 3,
  redo: 2,
  takeback: 2,
  leave: 3,
  seatBot: 3,
  wait: 2,
  restart: 1,
  resign: 1,
};

const scenario = fc.record({
  numPlayers: fc.constantFrom(2, 3, 4),
  commands: fc.array(
    fc.record({
      name: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, n]) => Array(n).fill(name))),
      pick: fc.nat(11),
    }),
    { minLength: 15, maxLength: 40, size: 'max' },
  ),
});

/** Somebody who watches or takes a seat, and keeps all that they are ever sent. */
class Visitor {
  readonly #sockets: RawSocket[] = [];
  readonly #replies: string[] = [];
  isSeated: boolean;

  constructor(readonly key) {
    this.isSeated = key.playerID !== undefined;
  }

  get marks() {
    return new Set(
      marksIn(JSON.stringify([this.#sockets.map(({ frames }) => frames), this.#replies])),
    );
  }

  /** Connects beside any earlier socket, and gives the sync. */
  async look() {
    this.#sockets.push(await RawSocket.hello(this.key));
    for (const old of this.#sockets.slice(0, -2)) old.close();
    return this.#sockets.at(-1)!.frames[0];
  }

  /** Tells whether the host took it. */
  async send(frame) {
    const socket = this.#sockets.at(-1)!;
    const from = socket.frames.length;
    const codes = () => socket.frames.slice(from).flatMap(({ code }) => code ?? []);
    socket.send(frame);
    socket.send('');
    await until(() => codes().includes('malformed'));
    return codes().length === 1;
  }

  async readEverything() {
    const { matchID, playerID, credentials } = this.key;
    const path = `/api/matches/${matchID}`;
    const paths = [path, `${path}/record`, `/games/marked/${matchID}`, '/games/marked'];
    const replies = [
      ...paths.map((each) => request(each)),
      post(`${path}/record`, { playerID, credentials }),
    ];
    for (const reply of replies) this.#replies.push(await (await reply).text());
  }

  close() {
    for (const socket of this.#sockets) socket.close();
  }
}

test(
  'whatever is done at the table, no secret reaches two people',
  { timeout: 300_000 },
  async () => {
    const reached = new Set<string>();
    let secrets = 0;
    const property = fc.asyncProperty(fc.noBias(scenario), async ({ numPlayers, commands }) => {
      await freezeTime();
      const match = await create(Marked, { numPlayers, unlisted: false });
      const spectator = new Visitor(match);
      const visitors: Visitor[] = [];
      const shown = new Set<string>();
      let notes = 0;
      await spectator.look();

      async function take({ name, pick }) {
        const seated = visitors.filter(({ isSeated }) => isSeated);
        const { toMove, seats, maker } = await tableOf(match);
        const anybody = seated[pick % seated.length];
        if (name === 'join') {
          const key = await join(match).catch(() => undefined);
          if (key) await visitors[visitors.push(new Visitor(key)) - 1].look();
          return key;
        }
        if (name === 'wait') return passTime(match, 2000);
        if (name === 'restart') return (await restart(match), spectator.look());
        if (!anybody || (name === 'leave' && seated.length < 2)) return false;
        if (name === 'leave') {
          await anybody.readEverything();
          await leave(anybody.key);
          anybody.isSeated = false;
          return true;
        }

        const mover =
          seated.find(({ key }) => key.playerID === toMove[pick % toMove.length]) ?? anybody;
        const { G, ctx, _stateID: stateID } = (await mover.look()).state;
        const act = async (by, action) => (await by.look(), by.send({ type: 'act', action }));
        if (name === 'resign') return act(anybody, { type: name });
        if (name === 'seatBot') {
          const seat = seats.find((each) => !each.name)?.id ?? '0';
          return act(
            seated.find(({ key }) => key.playerID === maker),
            { type: name, seat, level: 1 },
          );
        }
        if (name === 'takeback') {
          const isAsked = await act(anybody, { type: 'offer', kind: name });
          for (const each of seated) await act(each, { type: 'answer', accept: true });
          return isAsked;
        }
        if (name === 'undo' || name === 'redo') {
          if (name === 'redo') await mover.send({ type: 'undo', stateID });
          return mover.send({ type: name, stateID: stateID + Number(name === 'redo') });
        }
        const [card = ''] = G.hands[mover.key.playerID];
        const args = [card, `note~${notes++}~`];
        if (name === 'endTurn') return mover.send({ type: 'event', name, args: [], stateID });
        if (name === 'show') for (const mark of args) shown.add(mark);
        const move = name === 'discard' && ctx.activePlayers ? 'pay' : name;
        const isTaken = await mover.send({ type: 'move', name: move, args, stateID });
        return isTaken || name === 'crash' || name === 'spoil';
      }

      for (const command of [{ name: 'join' }, { name: 'join' }, ...commands]) {
        if (await take({ pick: 0, ...command })) reached.add(command.name);
      }
      const everybody = [spectator, ...visitors];
      for (const visitor of everybody) await visitor.readEverything();
      const known = everybody.map(({ marks }) => [...marks].filter((mark) => !shown.has(mark)));
      const all = known.flat();
      expect(known[0]).toEqual([]);
      expect(
        all.filter((mark, index) => mark.startsWith('never') || all.indexOf(mark) < index),
      ).toEqual([]);
      secrets += all.length;
      for (const visitor of everybody) visitor.close();
    });
    await fc.assert(property, { seed: 5, numRuns: 25, endOnFailure: true });
    expect(Object.keys(WEIGHTS).filter((name) => !reached.has(name))).toEqual([]);
    expect(secrets).toBeGreaterThan(200);
  },
);
