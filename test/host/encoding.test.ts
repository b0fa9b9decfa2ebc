import { expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import type { FrameSource } from '../../worker/host/match/core/frames';
import {
  Connection,
  encodeJson,
  prepareBroadcast,
  type FrameEncoder,
} from '../../worker/host/match/runtime/connection';
import { until } from './support/people';

const encodeAsArray = (frame) => `42${JSON.stringify([frame.type, frame.now])}`;
const timeFrame = (now: number) => ({ type: 'time', now }) as const;

/** A connection on a real socket, with the messages that reach the other end. */
function open(viewer, encode) {
  const [client, server] = Object.values(new WebSocketPair());
  const received: unknown[] = [];
  client.accept();
  server.accept();
  client.addEventListener('message', ({ data }) => void received.push(data));
  onTestFinished(() => [client, server].forEach((socket) => socket.close(1000)));
  const attachment = { address: '', since: 0, viewer };
  return Object.assign(new Connection(server, attachment, encode, DEFAULT_LIMITS), { received });
}

async function receivedBy(connections: ReturnType<typeof open>[]) {
  for (const connection of connections) connection.sendEncoded({ messages: ['end'], bytes: 3 });
  await until(() => connections.every(({ received }) => received.includes('end')));
  return connections.map(({ received }) => received.slice(0, -1));
}

test('a shared frame is encoded once for each wire format', async () => {
  const [json, array] = [vi.fn<FrameEncoder>(encodeJson), vi.fn<FrameEncoder>(encodeAsArray)];
  const connections = [open('0', json), open('1', array), open(null, json), open(null, array)];
  const frame = timeFrame(7);
  prepareBroadcast(connections, () => frame)();

  const [asJson, asArray] = [['{"type":"time","now":7}'], ['42["time",7]']];
  expect(await receivedBy(connections)).toEqual([asJson, asArray, asJson, asArray]);
  expect([json.mock.calls.length, array.mock.calls.length]).toEqual([1, 1]);
});

test("each viewer's frame is built once, and none for a socket before its hello", async () => {
  const encode = vi.fn<FrameEncoder>(encodeAsArray);
  const connections = ['1', '1', null, null, undefined].map((viewer) => open(viewer, encode));
  const frameFor = vi.fn<FrameSource>((viewer) => timeFrame(Number(viewer)));
  prepareBroadcast(connections, frameFor)();

  const [seat, spectator] = [['42["time",1]'], ['42["time",0]']];
  expect(await receivedBy(connections)).toEqual([seat, seat, spectator, spectator, []]);
  expect(frameFor.mock.calls).toEqual([['1'], [null]]);
  expect(encode).toHaveBeenCalledTimes(2);
});

test('preparing sends nothing, so an encoder that throws reaches nobody', async () => {
  const broken = () => {
    throw new Error('a bug in the encoder');
  };
  const connections = [open('0', encodeJson), open('1', broken)];
  expect(() => prepareBroadcast(connections, () => timeFrame(7))).toThrow('a bug in the encoder');
  expect(await receivedBy(connections)).toEqual([[], []]);
});

test("a refusal is sent in the connection's own format", async () => {
  const connection = open('0', (frame) => `${frame.type}: ${frame.code}`);
  connection.refuse({ code: 'not-your-turn', message: '' });
  expect(await receivedBy([connection])).toEqual([['refusal: not-your-turn']]);
});
