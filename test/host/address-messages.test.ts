// What one address may send over all its sockets together.

import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { admitsMessage } from '../../worker/host/quota';
import { advanceTime, freezeTime, setLimits } from './support/control';
import { Tally } from './support/games';
import { create, join, RawSocket, until } from './support/people';
import { StockSocket } from './support/stock-socket';

const newAddress = () => ({ 'CF-Connecting-IP': crypto.randomUUID() });
const TIME = { type: 'time' };

test.for([
  ['time frames', TIME],
  ['visibility frames', { type: 'visibility', hidden: false }],
  ['pace frames', { type: 'pace', speed: 2 }],
  ['intents', { type: 'intent', stateID: 0, values: [1] }],
  ['refused moves', { type: 'move', name: 'cheat', args: [], stateID: 0 }],
  ['receipts that nobody asked for', 'read:nothing'],
  ['texts that are no frame', '{'],
])('%s are counted over all its matches, and one too many closes its socket', async ([, frame]) => {
  await freezeTime();
  await setLimits({ messagesPerMinute: 5, intentsPerMinute: 5 });
  const address = newAddress();
  const seats = [await join(await create(Tally)), await join(await create(Tally))];
  const [first, second] = await Promise.all(seats.map((seat) => RawSocket.hello(seat, address)));
  for (let count = 0; count < 5; count++) first.send(frame);
  first.send({ type: 'chat', id: 'last', payload: 'Five were sent' });
  await until(() => first.frames.some(({ type }) => type === 'chat'));

  second.send(frame);
  await until(() => second.closeCode);
  expect(second.frames.at(-1)).toMatchObject({ code: 'too-many-messages', final: false });
  expect(first.closeCode).toBeUndefined();
  expect((await (await RawSocket.hello(seats[1], newAddress())).ask(TIME)).type).toBe('time');
});

test('an address that has none left can still connect and move, and regains them', async () => {
  await freezeTime();
  await setLimits({ messagesPerMinute: 1 });
  const address = newAddress();
  const seat = await join(await create(Tally));
  await (await RawSocket.hello(seat, address)).ask(TIME);
  const player = await RawSocket.hello(seat, address);
  expect(
    (await player.ask({ type: 'move', name: 'add', args: [1], stateID: 0 })).state,
  ).toBeDefined();
  await advanceTime(60_000);
  await player.ask(TIME);
  expect((await player.ask({ type: 'chat', id: 'a', payload: 'Still here' })).type).toBe('chat');
});

test('a club of thirty, with every table aiming without a pause, is never refused', async () => {
  await freezeTime();
  await setLimits({ messageBurst: DEFAULT_LIMITS.messageBurst });
  const address = newAddress();
  const players: RawSocket[] = [];
  while (players.length < 30) {
    const match = await create(Tally);
    for (const seat of [await join(match), await join(match)])
      players.push(await RawSocket.hello(seat, address));
  }
  for (let seconds = 0; seconds < 120; seconds += 5) {
    for (const player of players.filter((_, index) => index % 2 === 0)) {
      for (let count = 0; count < 5 * DEFAULT_LIMITS.intentsPerSecond; count++) {
        player.send({ type: 'intent', stateID: 0, values: [count] });
      }
    }
    const answers = await Promise.all(players.map((player) => player.ask(TIME)));
    expect(answers.filter(({ type }) => type !== 'time')).toEqual([]);
    await advanceTime(5000);
  }
});

test('a stock client’s further syncs count too', async () => {
  await freezeTime();
  await setLimits({ messagesPerMinute: 2 });
  const socket = await StockSocket.synced(await create(Tally), newAddress());
  for (let count = 0; count < 3; count++) socket.sync();
  await until(() => socket.isClosed);
  expect(socket.refusals).toEqual(['too-many-messages']);
});

test('the binding hears of one message in fifty, and can refuse what this isolate would allow', async () => {
  let asked = 0;
  const MATCH_RATE = { limit: async () => ({ success: ++asked === 0 }) };
  const settings = { env: { MATCH_RATE }, limits: DEFAULT_LIMITS };
  let refused = 0;
  for (let count = 0; count < 4000; count++) {
    if (!(await admitsMessage('in many isolates', 'intentsPerMinute', settings))) refused++;
  }
  expect(refused).toBe(asked);
  // 80 are expected, with a standard deviation of 9.
  expect(Math.abs(asked - 80)).toBeLessThan(60);
});
