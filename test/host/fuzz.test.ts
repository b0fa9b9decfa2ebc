import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Carrom, Ringo } from '../../games';
import { diff, patch } from '../../protocol/delta';
import { rowsOf, watchLog } from './support/control';
import { request } from './support/network';
import { flushAll, startMatch, RawSocket } from './support/people';

const seeded = (numRuns: number) => ({ seed: 6, numRuns });

const trickyKey = fc.constantFrom('__proto__', 'constructor', 'toString', 'length', '0', 'a', 'b');
const { junk } = fc.letrec((tie) => ({
  junk: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false, 0, -1, 0.5, 1e308, '', '0', '1', 'b5', '\ud800', '\0'),
    trickyKey,
    fc.string({ unit: 'binary', maxLength: 60 }),
    fc.array(tie('junk'), { maxLength: 4 }),
    fc.dictionary(trickyKey, tie('junk'), { maxKeys: 4 }),
  ),
}));

/** An object with some of these fields, each holding a likely value or junk. */
function shaped(fields: Record<string, unknown[]>) {
  const choices = Object.entries(fields).map(([name, likely]) => [
    name,
    fc.oneof({ arbitrary: fc.constantFrom(...likely), weight: 3 }, junk),
  ]);
  return fc.record(Object.fromEntries(choices), { requiredKeys: [] });
}

function textOf(shape: fc.Arbitrary<unknown>) {
  const json = fc
    .oneof({ arbitrary: shape, weight: 6 }, junk)
    .map((value) => JSON.stringify(value));
  const cutOff = fc.tuple(json, fc.nat(40)).map(([text, length]) => text.slice(0, length));
  return fc.oneof({ arbitrary: json, weight: 8 }, cutOff, fc.uint8Array({ minLength: 1 }));
}

test('a delta turns any JSON value into any other, down to the order of keys', () => {
  const json = junk.map((value) => JSON.stringify(value));
  const joined = fc.property(json, json, (from, to) => {
    const before = JSON.parse(from);
    const delta = diff(before, JSON.parse(to));
    const sent = delta === undefined ? undefined : JSON.parse(JSON.stringify(delta));
    expect(JSON.stringify(patch(before, sent))).toBe(to);
    expect(JSON.stringify(before)).toBe(from);
    expect(delta === undefined).toBe(from === to);
  });
  fc.assert(joined, seeded(3000));
});

test.each([Ringo, Carrom])('malformed requests change no match of $name', async (game) => {
  const { match, people } = await startMatch(game);
  await flushAll(...people);
  const [rows, received] = [await rowsOf(match), people[0].socket.received.length];
  const logged = await watchLog();

  const base = `/games/${game.name}`;
  const known = ['join', 'leave', 'update', 'rename', 'playAgain'].map(
    (verb) => `${base}/ID/${verb}`,
  );
  const readable = [base, `${base}/ID`, '/api/tables', '/m/ID', '/api/matches/ID'];
  const routes = fc.oneof(
    {
      arbitrary: fc.constantFrom(...known, `${base}/create`).map((path) => ['POST', path]),
      weight: 5,
    },
    fc.tuple(
      fc.constantFrom('GET', 'POST', 'PUT', 'OPTIONS'),
      fc.constantFrom(...readable, '/api/matches/ID/record', '/api/matches/ID/socket', '/games/ID'),
    ),
  );
  const ids = fc.oneof(
    { arbitrary: fc.constant(match.matchID), weight: 4 },
    fc.constantFrom('%', '%00', '%E0%A4', '__proto__', 'x'.repeat(3000)),
  );
  const bodies = shaped({
    numPlayers: [2, '4', -2],
    setupData: [{}, { position: 'x' }, { pieces: [{}] }],
    clock: [{ kind: 'bank' }, { kind: 'move', seconds: '5' }],
    bots: [{ 1: 1 }, { 1: 1.5 }],
    playerID: ['0', 1],
    playerName: ['Eve'],
    credentials: ['guess'],
    newName: ['Eve'],
    data: [{}],
  });
  const queries = shaped({ isGameover: ['true'], updatedAfter: ['1e400', '9'.repeat(400)] });

  const harmless = fc.asyncProperty(routes, ids, textOf(bodies), queries, async (...drawn) => {
    const [[method, path], id, body, query] = drawn;
    const pairs = Object.entries(query).map(([name, value]) => [name, JSON.stringify(value)]);
    const search = new URLSearchParams(pairs).toString().replaceAll('%22', '');
    const init = { method, body: method === 'GET' ? undefined : body };
    const response = await request(`${path.replace('ID', id)}?${search}`, init);
    await response.arrayBuffer();
    expect(response.status).toBeLessThan(500);
  });
  await fc.assert(harmless, seeded(400));

  await flushAll(...people);
  expect(await rowsOf(match)).toEqual(rows);
  expect(people[0].socket.received).toHaveLength(received);
  expect(await logged()).toEqual([]);
});

test.each([Ringo, Carrom])('malformed frames change no match of $name', async (game) => {
  const { match, people } = await startMatch(game);
  const mover = await RawSocket.hello(people[0].seat);
  await flushAll(...people);
  const [rows, received] = [await rowsOf(match), people[1].socket.received.length];
  const logged = await watchLog();

  const stroke = fc.record({ x: junk, y: junk, vx: junk, vy: junk });
  const frames = fc.oneof(
    fc.record({
      type: fc.constant('move'),
      name: fc.constantFrom('move', 'strike', 'place'),
      args: fc.array(fc.oneof(junk, stroke), { maxLength: 3 }),
      stateID: fc.constant(0),
    }),
    shaped({
      type: ['hello', 'move', 'event', 'undo', 'redo', 'act', 'chat'],
      name: ['move', 'strike', 'endGame'],
      args: [[]],
      stateID: [0, 1],
      action: [{ type: 'claim' }, { type: 'offer' }, { type: 'answer', accept: true }],
      id: [7, 'x'.repeat(41)],
      protocol: [1],
      game: [game.name],
      playerID: ['1'],
    }).filter(({ type, id }) => type !== 'chat' || typeof id !== 'string' || id.length > 40),
  );

  const fromTheMover = fc.asyncProperty(textOf(frames), async (text) => {
    const { type, code } = await mover.ask(text);
    expect([type, code === 'unavailable']).toEqual(['refusal', false]);
  });
  await fc.assert(fromTheMover, seeded(600));

  const isWatchersHello = (text) => /^(?!.*playerID).*"hello"/.test(String(text));
  const greetings = textOf(frames).filter((text) => !isWatchersHello(text));
  const asTheFirstFrame = fc.asyncProperty(greetings, async (text) => {
    const answer = await (await RawSocket.open(match)).ask(text);
    expect(answer).toMatchObject({ type: 'refusal', final: true });
  });
  await fc.assert(asTheFirstFrame, seeded(60));

  await flushAll(...people);
  expect(await rowsOf(match)).toEqual(rows);
  expect(people[1].socket.received).toHaveLength(received);
  // boardgame.io throws as it tries to print an argument with a `toString` field.
  expect((await logged()).filter(({ event }) => event !== 'move')).toEqual([]);
});
