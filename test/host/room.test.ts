// What a room offers to the code around it: events, and the settling of a fallen flag.

import { describe, expect, test } from 'vitest';
import {
  advanceTime,
  breakWrites,
  fireAlarm,
  freezeTime,
  objectOf,
  rowsOf,
  storedStepsOf,
  watchLog,
} from './support/control';
import { Auction, Tally, UNVIEWABLE } from './support/games';
import { request } from './support/network';
import {
  begunMatch,
  connect,
  create,
  join,
  lobby,
  RawSocket,
  startMatch,
  until,
} from './support/people';

const CLOCK = { kind: 'move', seconds: 5 };

const causesIn = async (match) => (await objectOf(match).takeCommits()).map(({ cause }) => cause);

describe('a commit is announced', () => {
  test('with its cause, and the match before and after it', async () => {
    const match = await create(Tally);
    const [ada, bob] = [await connect(await join(match)), await connect(await join(match))];
    const { matchID } = match;
    await lobby.updatePlayer('tally', matchID, { ...ada.seat, newName: 'Ada' });
    await ada.move('add', 5);
    await bob.act({ type: 'resign' });
    const { nextMatchID } = await lobby.playAgain('tally', matchID, ada.seat);
    await lobby.leaveMatch('tally', matchID, bob.seat);

    const commits = await objectOf(match).takeCommits();
    const play = { type: 'move', name: 'add', args: [5], stateID: 0 };
    expect(commits).toEqual([
      { cause: { type: 'create' }, stateIDs: [undefined, 0], ended: false },
      { cause: { type: 'join', seat: '0' }, stateIDs: [0, 0], ended: false },
      { cause: { type: 'join', seat: '1' }, stateIDs: [0, 0], ended: false },
      { cause: { type: 'update', seat: '0' }, stateIDs: [0, 0], ended: false },
      { cause: { type: 'play', seat: '0', play }, stateIDs: [0, 1], ended: false },
      {
        cause: { type: 'action', seat: '1', action: { type: 'resign' } },
        stateIDs: [1, 2],
        ended: true,
      },
      { cause: { type: 'next-match', matchID: nextMatchID }, stateIDs: [2, 2], ended: false },
      { cause: { type: 'leave', seat: '1' }, stateIDs: [2, 2], ended: false },
    ]);
  });

  test("for a bot's move", async () => {
    const { match, people } = await startMatch(Tally, { bots: { 0: 2 } });
    await until(() => people[0].state.G.total === 2);
    expect((await causesIn(match)).at(-1)).toMatchObject({ type: 'play', seat: '0' });
  });

  test('only if it was stored', async () => {
    const { match, people } = await startMatch(Auction);
    await causesIn(match);
    const rows = await rowsOf(match);
    expect(await people[0].move('bid', UNVIEWABLE)).toBe('game-failed');
    expect(await rowsOf(match)).toEqual(rows);
    expect(await people[0].act({ type: 'claim' })).toBe('not-allowed');
    await breakWrites(() => objectOf(match), 'INSERT ON match');
    expect(await people[0].move('bid', 'one')).toBe('unavailable');
    expect(await causesIn(match)).toEqual([]);
  });

  test.each([
    ['throws', ['a listener threw']],
    ['rejects', ['a listener rejected']],
    ['hangs', []],
  ])('to the other listeners, and stands, when a listener %s', async (fault, errors) => {
    const { match, people } = await startMatch(Tally);
    await causesIn(match);
    await objectOf(match).breakListener(fault);
    const logged = await watchLog();

    expect(await people[0].move('add', 5)).toBeUndefined();
    await until(() => people[1].state.G.total === 5);
    expect(await storedStepsOf(match)).toHaveLength(2);
    expect(await causesIn(match)).toMatchObject([{ type: 'play' }]);
    const lines = errors.map((error) => ({ event: 'listener', matchID: match.matchID, error }));
    expect(await logged()).toMatchObject(lines);
  });
});

describe('a fallen flag', () => {
  async function matchPastItsFlag() {
    await freezeTime();
    const { match, people } = await begunMatch({ clock: CLOCK });
    const { seat } = people[0];
    const [player, pending] = [await RawSocket.hello(seat), await RawSocket.open(match)];
    await causesIn(match);
    await advanceTime(6000);
    return { ...seat, player, pending };
  }

  test('is not settled by reading the room', async () => {
    const match = await matchPastItsFlag();
    expect((await objectOf(match).readTable()).status).toBe('playing');
    expect(await causesIn(match)).toEqual([]);
  });

  const rename = ({ matchID, playerID, credentials }) =>
    lobby.updatePlayer('tally', matchID, { playerID, credentials, newName: 'Ada' });
  const hello = { type: 'hello', protocol: 1, game: 'tally' };
  test.each([
    ['a request for the table', ({ matchID }) => request(`/api/matches/${matchID}`)],
    ['a request for the record', ({ matchID }) => request(`/api/matches/${matchID}/record`)],
    ['a lobby request', ({ matchID }) => lobby.getMatch('tally', matchID)],
    ['a change of name', rename],
    ['a new socket', (match) => RawSocket.open(match)],
    ['a hello', ({ pending }) => pending.ask(hello)],
    ['an action', ({ player }) => player.ask({ type: 'act', action: { type: 'resign' } })],
    ['a chat line', ({ player }) => player.ask({ type: 'chat', id: 'a', payload: 'hi' })],
    ['a request for the time', ({ player }) => player.ask({ type: 'time' })],
    ['the alarm', fireAlarm],
  ])('is settled first by %s', async (_, enter) => {
    const match = await matchPastItsFlag();
    await enter(match);
    const [first] = await objectOf(match).takeCommits();
    expect(first).toEqual({ cause: { type: 'flag' }, stateIDs: [2, 3], ended: true });
  });
});
