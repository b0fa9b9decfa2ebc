// The two frames that change nothing in a match: `intent` and `pace`.

import { describe, expect, test } from 'vitest';
import { PROTOCOL_VERSION } from '../../protocol/frames';
import { alarmOf, freezeTime, rowsOf, setLimits } from './support/control';
import { Tally } from './support/games';
import { create, join, RawSocket, until, type TestSeat } from './support/people';

const intent = (values: unknown, stateID = 0) => ({ type: 'intent', stateID, values });
const move = (...args: number[]) => ({ type: 'move', name: 'add', args, stateID: 0 });

async function open({ game, matchID, playerID, credentials }: TestSeat, hello = {}) {
  const raw = await RawSocket.open({ matchID });
  const identity = { game: game.name, playerID, credentials };
  await raw.ask({
    type: 'hello',
    protocol: PROTOCOL_VERSION,
    ...identity,
    intents: true,
    ...hello,
  });
  return raw;
}

/** Waits until the host has read all that the socket sent, and returns its frames of one type. */
async function received(raw: RawSocket, type: string) {
  const times = () => raw.frames.filter((frame) => frame.type === 'time').length;
  const before = times();
  raw.send({ type: 'time' });
  await until(() => times() > before);
  return raw.frames.filter((frame) => frame.type === type);
}

async function twoPlayers() {
  const match = await create(Tally);
  return { match, mover: await open(await join(match)), other: await open(await join(match)) };
}

describe('an intent', () => {
  test('reaches the others who asked for it and can see it, and is not stored', async () => {
    const { match, mover, other } = await twoPlayers();
    const [watcher, hidden] = [await open(match), await open(match, { hidden: true })];
    const released = await RawSocket.hello(match);
    const rows = await rowsOf(match);
    expect(mover.frames[0].accepts).toEqual(['intent', 'pace']);

    mover.send({ ...intent([12, 0.5]), playerID: '1', more: 'text' });
    expect(await received(mover, 'intent')).toEqual([]);
    const relayed = [{ ...intent([12, 0.5]), playerID: '0' }];
    expect(await received(other, 'intent')).toEqual(relayed);
    expect(await received(watcher, 'intent')).toEqual(relayed);
    expect(await received(hidden, 'intent')).toEqual([]);
    expect(await received(released, 'intent')).toEqual([]);
    expect(await rowsOf(match)).toEqual(rows);
  });

  test('is dropped in silence when it is out of turn or for another state', async () => {
    const { match, mover, other } = await twoPlayers();
    const watcher = await open(match);
    other.send(intent([1]));
    mover.send(intent([2], 1));
    expect([await received(other, 'refusal'), await received(mover, 'refusal')]).toEqual([[], []]);
    expect(await received(watcher, 'intent')).toEqual([]);
    expect(await watcher.ask(intent([3]))).toMatchObject({ code: 'not-seated' });
  });

  test('holds at most eight finite numbers', async () => {
    const { mover, other } = await twoPlayers();
    const infinite = '{"type":"intent","stateID":0,"values":[1e999]}';
    for (const frame of [intent(Array(9).fill(1)), intent(['1']), intent({}), infinite]) {
      expect(await mover.ask(frame)).toMatchObject({ type: 'refusal', code: 'malformed' });
    }
    expect(await received(other, 'intent')).toEqual([]);
  });

  test('beyond its rate is dropped, and does not cost the move that follows', async () => {
    await setLimits({ messageBurst: 100 });
    await freezeTime();
    const { mover, other } = await twoPlayers();
    for (let sent = 0; sent < 110; sent++) mover.send(intent([sent]));
    expect(await mover.ask(move(1))).toMatchObject({ type: 'update' });
    expect(await received(other, 'intent')).toHaveLength(20);
  });

  test('in a flood that goes on closes the socket', async () => {
    await setLimits({ messageBurst: 100 });
    await freezeTime();
    const { mover } = await twoPlayers();
    for (let sent = 0; sent < 121; sent++) mover.send(intent([sent]));
    await until(() => mover.closeCode);
    expect(mover.frames.at(-1)).toMatchObject({ code: 'too-many-messages', final: false });
  });
});

test('a bot comes as much sooner as the slowest player in view asks for', async () => {
  await setLimits({ botPauseMs: 1000 });
  const start = await freezeTime();
  const match = await create(Tally, { numPlayers: 3, bots: { 1: 1 } });
  const [ada, bea] = [await open(await join(match)), await open(await join(match))];
  await open(match);
  await ada.ask(move(1, 59_000));
  async function waitAfter(raw: RawSocket, ...frames: object[]): Promise<number> {
    for (const frame of frames) raw.send(frame);
    expect(await received(raw, 'refusal')).toEqual([]);
    return (await alarmOf(match))! - start;
  }

  expect(await waitAfter(ada, { type: 'pace', speed: 100 })).toBe(60_000);
  expect(await waitAfter(bea, { type: 'pace', speed: 3 })).toBe(20_000);
  await waitAfter(bea, { type: 'visibility', hidden: true });
  expect(await waitAfter(ada, { type: 'pace', speed: 100 })).toBe(600);
  expect(await ada.ask({ type: 'pace', speed: 0 })).toMatchObject({ code: 'malformed' });
});
