// Any order of joins, leaves, moves, offers, drops and time, on the host and on a model of its rules.

/* oxlint-disable vitest/no-standalone-expect -- the test's checks are in the methods of `Run` */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runningSides, timeLeftMs } from '../../protocol/table';
import {
  advanceTime,
  DAY_MS,
  fireAlarm,
  freezeTime,
  passTime,
  restart,
  setLimits,
} from './support/control';
import { Tally } from './support/games';
import { post } from './support/network';
import { Ballot, Broken, Delegated, Passing, Relieved } from './support/table-games';
import { create, join, leave, RawSocket, recordOf, tableOf, until } from './support/people';
import { TableModel } from './support/table-model';

const WEIGHTS = {
  join: 8,
  move: 16,
  wait: 10,
  offer: 6,
  answer: 6,
  claim: 3,
  connect: 3,
  drop: 5,
  alarm: 4,
  leave: 2,
  withdraw: 2,
  seatBot: 2,
  unseatBot: 2,
  restart: 1,
  end: 1,
};

const command = fc.record({
  name: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, n]) => Array(n).fill(name))),
  pick: fc.nat(11),
  kind: fc.constantFrom('draw', 'takeback'),
  yes: fc.constantFrom(true, true, false),
  ms: fc.constantFrom(7, 1000, 20_000, 59_999, 60_000, 100_000),
});

/** Commands that chance would seldom put together. */
const sequence = fc
  .tuple(command, fc.constantFrom(['drop', 'wait', 'claim'], ['seatBot', 'unseatBot']))
  .map(([one, names]) => names.map((name) => ({ ...one, name })));

const scenario = fc.record({
  numPlayers: fc.constantFrom(2, 2, 3, 4),
  clock: fc.constantFrom(
    { kind: 'bank', seconds: 300, increment: 5 },
    { kind: 'move', seconds: 150 },
    { kind: 'move', seconds: 86_400 },
    undefined,
  ),
  /** Whether everybody sits down and moves first, since chance seldom gets that far. */
  opened: fc.boolean(),
  commands: fc
    .array(fc.oneof({ arbitrary: command.map((one) => [one]), weight: 7 }, sequence), {
      minLength: 20,
      maxLength: 60,
      size: 'max',
    })
    .map((runs) => runs.flat()),
});

/** A match on the host and its model. Each command returns whether the host allowed it. */
class Run {
  #keys = [];
  #sockets = new Map<number, RawSocket>();
  #visitors = 0;
  #playersAtTheEnd;

  constructor(
    readonly match,
    readonly model: TableModel,
  ) {}

  #choose = (seats, pick) => seats[pick % seats.length];
  #seatsWhere = (test) =>
    [...this.model.seats.keys()].filter((id) => test(this.model.seats[id], id));

  /** The host answers in order, so its refusal of an empty message comes after all else. */
  async #send(seat, frame?) {
    const socket = this.#sockets.get(seat)!;
    const from = socket.frames.length;
    const codes = () => socket.frames.slice(from).flatMap(({ code }) => code ?? []);
    if (frame) socket.send(frame);
    socket.send('');
    await until(() => codes().includes('malformed'));
    return codes().length === 1;
  }

  async #act(seat, action, allowed) {
    expect(await this.#send(seat, { type: 'act', action }), action.type).toBe(allowed);
    return allowed;
  }

  async #connect(seat) {
    this.#sockets.set(seat, await RawSocket.hello(this.#keys[seat]));
    this.model.seats[seat].onlineSince = this.model.now;
  }

  #forget(seat) {
    this.#sockets.get(seat)?.close();
    this.#sockets.delete(seat);
    delete this.model.seats[seat].onlineSince;
  }

  async take({ name, pick, kind, yes, ms }) {
    const { match, model } = this;
    const people = this.#seatsWhere((occupant) => occupant && !occupant.bot);
    const free = this.#seatsWhere((occupant) => !occupant);
    const seat = this.#choose([...this.#sockets.keys()], pick);

    switch (name) {
      case 'join': {
        const wanted = this.#choose(free, pick) ?? 0;
        const playerName = `Visitor ${this.#visitors++}`;
        const body = { playerID: `${wanted}`, playerName };
        const response = await post(`/games/tally/${match.matchID}/join`, body);
        expect(response.ok).toBe(model.join(wanted, { name: playerName }));
        if (!response.ok) return false;
        const credentials = (await response.json()).playerCredentials;
        this.#keys[wanted] = { ...match, playerID: `${wanted}`, credentials };
        await this.#connect(wanted);
        return true;
      }
      case 'leave': {
        // The last person to leave would delete the match.
        if (people.length < 2) return false;
        const leaver = this.#choose(people, pick);
        await leave(this.#keys[leaver]);
        this.#forget(leaver);
        return model.leave(leaver);
      }
      case 'connect': {
        const absent = people.find((id) => !this.#sockets.has(id));
        if (absent !== undefined) await this.#connect(absent);
        return absent !== undefined;
      }
      case 'wait':
        await advanceTime(ms);
        model.wait(ms);
        for (const id of this.#sockets.keys()) await this.#send(id);
        // Any request would now do what is overdue, so the alarm may as well.
        await this.take({ name: 'alarm' });
        return true;
      case 'alarm':
        await fireAlarm(match);
        model.moveBot();
        return true;
      case 'restart':
        await restart(match);
        for (const id of this.#sockets.keys()) this.#forget(id);
        return true;
    }

    if (seat === undefined) return false;
    switch (name) {
      case 'drop': {
        const dropped = yes && this.#sockets.has(model.toMove) ? model.toMove : seat;
        this.#forget(dropped);
        model.seats[dropped].offlineSince = model.now;
        await until(async () => !(await tableOf(match)).seats[dropped].connected);
        return true;
      }
      case 'move': {
        // As on the stock server, the host takes moves before the table is full. The site sends none.
        if (model.status === 'waiting') return false;
        const mover = this.#sockets.has(model.toMove) && pick > 0 ? model.toMove : seat;
        const frame = { type: 'move', name: 'add', args: [1], stateID: model.moves.length };
        const allowed = model.move(mover);
        expect(await this.#send(mover, frame)).toBe(allowed);
        return allowed;
      }
      case 'offer':
        return this.#act(seat, { type: 'offer', kind }, model.makeOffer(seat, kind));
      case 'answer': {
        const named = pick < 9 ? (model.offer?.kind ?? kind) : kind;
        const action = { type: 'answer', accept: yes, kind: named };
        const owing = [...this.#sockets.keys()].find(
          (id) => !model.offer?.agreed.includes(model.sideOf(id)),
        );
        const answerer = pick > 1 ? (owing ?? seat) : seat;
        return this.#act(answerer, action, model.answer(answerer, yes, named));
      }
      case 'withdraw':
        return this.#act(seat, { type: 'withdraw' }, model.withdraw(seat));
      case 'claim': {
        const allowed = model.mayClaim(seat);
        if (allowed === undefined) return false;
        return this.#act(seat, { type: 'claim' }, allowed && model.claim(seat));
      }
      case 'seatBot': {
        const wanted = this.#choose(free, pick) ?? 0;
        const action = { type: 'seatBot', seat: `${wanted}`, level: 1 };
        return this.#act(seat, action, model.seatBot(seat, wanted));
      }
      case 'unseatBot': {
        const [wanted = 0] = this.#seatsWhere((occupant) => occupant?.bot);
        return this.#act(
          seat,
          { type: 'unseatBot', seat: `${wanted}` },
          model.unseatBot(seat, wanted),
        );
      }
      default:
        if (yes) return this.#act(seat, { type: 'abort' }, model.abort());
        return this.#act(seat, { type: 'resign' }, model.resign(seat));
    }
  }

  async check() {
    const { model } = this;
    const nameOf = (player) => (player?.bot ? 'bot' : player?.name);
    const { status, seats, begun, offer, gameover, clock } = await tableOf(this.match);
    const { players, steps } = await recordOf(this.match);
    if (model.status === 'over') this.#playersAtTheEnd ??= players;

    expect({
      status,
      seats: seats.map(nameOf),
      begun: new Set(begun),
      offer: offer && [offer.kind, Number(offer.by), offer.backTo],
      result: gameover && { reason: gameover.reason, winners: gameover.winners },
      running: clock?.running?.side,
      timeMs: clock?.remainingMs.map((_, side) => timeLeftMs(clock, side, Date.now())),
      movers: steps.flatMap(({ move, player }) =>
        move ? nameOf(player ?? players[move.playerID]) : [],
      ),
      players,
    }).toEqual({
      status: model.status,
      seats: model.seats.map(nameOf),
      begun: model.begun,
      offer: model.offer && [
        model.offer.kind,
        model.offer.by,
        model.offer.kind === 'draw' ? undefined : model.offer.backTo,
      ],
      result: model.result,
      running: model.running,
      timeMs: model.clock && model.timeMs,
      movers: model.moves.map(({ name }) => name),
      players: this.#playersAtTheEnd ?? players,
    });
  }

  close() {
    for (const socket of this.#sockets.values()) socket.close();
  }
}

test('the host keeps to the model of the table', { timeout: 300_000 }, async () => {
  await setLimits({ lagCreditMs: 0 });
  const reached = new Set<string>();
  const property = fc.asyncProperty(
    fc.noBias(scenario),
    async ({ numPlayers, clock, opened, commands }) => {
      await freezeTime();
      const run = new Run(
        await create(Tally, { numPlayers, clock }),
        new TableModel(numPlayers, clock),
      );
      const opening = ['join', 'move'].flatMap((name) => Array(numPlayers).fill({ name, pick: 1 }));
      let afterTheEnd = 0;
      for (const next of [...(opened ? opening : []), ...commands]) {
        if (run.model.result && afterTheEnd++ > 8) break;
        if (await run.take(next)) reached.add(next.name);
        if (run.model.playsOn) break;
        await run.check();
      }
      reached.add(run.model.result?.reason);
      run.close();
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 60, endOnFailure: true });

  const endings = ['time', 'abandonment', 'agreement', 'resignation', 'aborted'];
  expect([...Object.keys(WEIGHTS), ...endings].filter((name) => !reached.has(name))).toEqual([]);
});

const absence = fc.record({
  numPlayers: fc.constantFrom(3, 4),
  commands: fc.array(
    fc.record({
      name: fc.constantFrom('move', 'move', 'move', 'wait', 'wait', 'restart', 'resign', 'leave'),
      pick: fc.nat(11),
      ms: fc.constantFrom(1000, 30_000, 100_000),
    }),
    { minLength: 6, maxLength: 14 },
  ),
});

/** What holds of any table once the host has done all that is due, whoever has gone out. */
async function checkAbsences(match, outBefore) {
  const table = await tableOf(match);
  const { out = [], sides, toMove, clock, gameover, series } = table;
  const isOut = (seat) => out.some((entry) => entry.seat === seat);
  expect(out.slice(0, outBefore.length)).toEqual(outBefore);
  expect(new Set(out.map(({ seat }) => seat)).size).toBe(out.length);

  const awaited = [...sides.keys()].filter((side) =>
    sides[side].some((seat) => toMove.includes(seat) && !isOut(seat)),
  );
  expect(new Set(runningSides(clock))).toEqual(new Set(awaited));
  expect(awaited.length > 0, 'a match that goes on waits for a person').toBe(!gameover);
  for (const side of awaited) expect(timeLeftMs(clock!, side, Date.now())).toBeGreaterThan(0);
  expect(sides.filter((seats, side) => seats.every(isOut) && series[side] > 0)).toEqual([]);

  const { steps } = await recordOf(match);
  for (const { seat, after } of out) {
    const own = steps.slice(after + 1).filter(({ move }) => move?.playerID === seat);
    expect(own.filter(({ standIn }) => !standIn)).toEqual([]);
  }
  return table;
}

test(
  'whoever goes out, the match goes on or ends, and ends if it is forgotten',
  { timeout: 300_000 },
  async () => {
    await setLimits({ lagCreditMs: 0 });
    const reached = new Set<string>();
    const property = (game, clock) =>
      fc.asyncProperty(fc.noBias(absence), async ({ numPlayers, commands }) => {
        await freezeTime();
        const match = await create(game, { numPlayers, clock });
        const keys = [];
        for (let seat = 0; seat < numPlayers; seat++) keys.push(await join(match));

        /** Sends a frame over a new socket, so that nobody is connected in between. */
        async function send(key, frameAt) {
          const socket = await RawSocket.hello(key);
          socket.send(frameAt(socket.frames[0].state._stateID));
          await socket.ask({ type: 'time' });
          socket.close();
        }
        const play = game.moves!.vote
          ? { name: 'vote', args: ['yes'] }
          : { name: 'add', args: [1] };
        const move = (key) => send(key, (stateID) => ({ type: 'move', ...play, stateID }));
        for (const key of keys) await move(key);

        let table = await tableOf(match);
        for (const { name: what, pick, ms } of commands) {
          if (table.gameover) break;
          const seated = keys.filter(({ playerID }) => table.seats[playerID].name);
          const key = seated[pick % seated.length];
          const mover = seated.find(
            ({ playerID }) => playerID === table.toMove[pick % table.toMove.length],
          );
          if (what === 'move') await move(pick > 1 && mover ? mover : key);
          if (what === 'resign')
            await send(key, () => ({ type: 'act', action: { type: 'resign' } }));
          if (what === 'leave' && seated.length > 2) await leave(key);
          if (what === 'restart') await restart(match);
          // The extra second is for the stand-ins, whose moves follow each other within milliseconds.
          await passTime(match, (what === 'wait' ? ms : 0) + 1001);
          table = await checkAbsences(match, table.out ?? []);
        }
        expect(await passTime(match, DAY_MS)).toBeLessThan(60);
        table = await checkAbsences(match, table.out ?? []);
        expect(table.status).toBe('over');
        for (const { reason, bot } of table.out ?? [])
          reached.add(`${reason} ${bot ? 'bot' : 'move'}`);
      });
    const clocks = [
      { kind: 'bank', seconds: 100, increment: 5 },
      { kind: 'move', seconds: 30 },
    ];
    let seed = 0;
    for (const game of [Passing, Relieved, Delegated, Ballot, Broken]) {
      for (const clock of clocks) {
        await fc.assert(property(game, clock), { seed: seed++, numRuns: 3, endOnFailure: true });
      }
    }
    const ways = ['time', 'resignation', 'abandonment'].flatMap((why) => [
      `${why} bot`,
      `${why} move`,
    ]);
    expect(reached).toEqual(new Set(ways));
  },
);
