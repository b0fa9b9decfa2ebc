/** The site's online session against the real host, in workerd, without a browser. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'boardgame.io/client';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { boardPlayer } from '../../client/author/board-plays';
import { keepUnsentChat } from '../../client/chat/keep-chat';
import { ChatLog } from '../../client/session/chat-log';
import { namesAt } from '../../client/match-view/names';
import { OnlineSession } from '../../client/session/online-session';
import { mySeatToMove, playAs } from '../../client/session/session';
import { WorkerTransport } from '../../client/transport';
import { hostWorker, startWorkerd } from '../../cli/serve/workerd';
import { bundleWorker } from '../../lab/tasks/bundle.js';
import { Bidding, endTurn, move, OpenBidding, PrivateBidding } from './bidding';

let host;
let folder;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tavolo-'));
  await bundleWorker('test/client/bidding-worker.ts', join(folder, 'worker.js'));
  host = await startWorkerd({ data: folder, worker: hostWorker(join(folder, 'worker.js')) });
}, 120_000);

afterAll(async () => {
  await host.stop();
  await rm(folder, { recursive: true });
});

const until = (condition) => vi.waitUntil(condition, { timeout: 40_000, interval: 5 });
const get = async (path) => (await fetch(host.url + path)).json();
const post = async (path, body) =>
  (await fetch(host.url + path, { method: 'POST', body: JSON.stringify(body) })).json();

/** Makes a match and takes both seats. */
async function newMatch(game = Bidding) {
  const { matchID } = await post(`/games/${game.name}/create`, { numPlayers: 2, unlisted: true });
  const seats = [];
  for (const playerName of ['Red', 'Blue']) {
    const joined = await post(`/games/${game.name}/${matchID}/join`, { playerName });
    seats.push({ playerID: joined.playerID, credentials: joined.playerCredentials });
  }
  return { matchID, seats };
}

/** Does what the page does when it loads. `network.cut()` keeps it offline until `restore()`. */
async function load(matchID, seat?, { isLoaded = (session) => session.ready, ...options } = {}) {
  let [socket, online] = [undefined, true];
  class Socket extends WebSocket {
    constructor(url) {
      super(online ? url : `${url}/nowhere`);
      // oxlint-disable-next-line typescript/no-this-alias
      socket = this.on('error', () => {});
    }
  }
  const fetchRecord = vi.fn<() => unknown>(() => get(`/api/matches/${matchID}/record`));
  const session = new OnlineSession({
    game: Bidding,
    table: await get(`/api/matches/${matchID}`),
    record: await get(`/api/matches/${matchID}/record`),
    seat,
    socket: { server: host.url, WebSocket: Socket },
    fetchRecord,
    ...options,
  });
  session.start();
  onTestFinished(() => session.stop());
  await until(() => isLoaded(session));
  const network = {
    deafen: () => socket.pause(),
    cut() {
      online = false;
      socket.terminate();
      return until(() => session.connection.value === 'lost');
    },
    restore() {
      online = true;
      return until(() => session.ready);
    },
  };
  return Object.assign(session, { network, fetchRecord });
}

async function loadBoth(game = Bidding) {
  const { matchID, seats } = await newMatch(game);
  return {
    matchID,
    seats,
    red: await load(matchID, seats[0], { game }),
    blue: await load(matchID, seats[1], { game }),
  };
}

/** Plays an action, and waits until the mover and the others have the host's answer. */
async function play(session, action, ...others) {
  const next = session.snapshot().state._stateID + 1;
  session.play(action);
  await until(() => [session, ...others].every((each) => each.snapshot().state._stateID === next));
}

const totals = ({ history }) => history.steps.value.map(({ G }) => G.total);
const argsOf = ({ history }) => history.steps.value.slice(1).map((step) => step.move?.args);

test('a move shows at once, and the next one waits for the host’s answer', async () => {
  const { red, blue } = await loadBoth();
  red.play(move('0', 'add', 2));
  expect([totals(red), red.ready]).toEqual([[0, 2], false]);
  await until(() => red.ready && totals(blue).length === 2);
  expect({ ...blue.record(), viewer: '0' }).toEqual(red.record());
});

test('a move with dice shows only when the host has rolled them', async () => {
  const { red } = await loadBoth();
  red.play(move('0', 'roll'));
  expect([totals(red), red.ready]).toEqual([[0], false]);
  await until(() => red.ready);
  expect(red.history.latest.value.G.rolls).toHaveLength(1);
});

test('a refused move leaves the history, with its reason', async () => {
  const { red } = await loadBoth();
  red.play(move('0', 'add', 2, 'x'.repeat(20_000)));
  expect(totals(red)).toEqual([0, 2]);
  await until(() => red.refusal.value);
  expect([totals(red), red.ready, red.refusal.value.code]).toEqual([[0], true, 'too-large']);
});

test('a reload of a match with a redacted move catches up without another request', async () => {
  const { matchID, seats, red, blue } = await loadBoth();
  await play(red, move('0', 'openBids'), blue);
  await play(blue, move('1', 'bid', 7), red);
  await play(red, move('0', 'bid', 5), blue);
  await play(red, move('0', 'add', 1), blue);

  const pages = await Promise.all([...seats, undefined].map((seat) => load(matchID, seat)));
  expect(pages.map(argsOf)).toEqual([
    [[], [], [5], [1]],
    [[], [7], [], [1]],
    [[], [], [], [1]],
  ]);
  expect(pages.map(({ history }) => history.latest.value.G.bids)).toEqual([
    [5, 'hidden'],
    ['hidden', 7],
    ['hidden', 'hidden'],
  ]);
  await play(pages[0], move('0', 'add', 1), ...pages);
  for (const page of pages) {
    expect(totals(page)).toEqual([0, 0, 0, 0, 1, 2]);
    expect(page.fetchRecord).not.toHaveBeenCalled();
  }
});

test('after a reload the replay is the spectator’s, until the seat’s own has come', async () => {
  const { matchID, seats, red, blue } = await loadBoth();
  await play(red, move('0', 'openBids'), blue);
  await play(red, move('0', 'bid', 5), blue);
  await play(blue, move('1', 'bid', 7), red);

  let release;
  const released = new Promise((resolve) => (release = resolve));
  const fetchSeatRecord = (seat) =>
    released.then(() => post(`/api/matches/${matchID}/record`, seat));
  const page = await load(matchID, seats[0], { fetchSeatRecord });
  page.cursor.goTo(2);
  const seen = () => [page.viewer, page.cursor.shown.value.G.bids];
  expect(seen()).toEqual([null, ['hidden', null]]);
  expect(page.cursor.shown.value.plugins.purse.data).toEqual({ coins: 0 });
  release();
  await until(() => page.viewer);
  expect(seen()).toEqual(['0', [5, null]]);
  expect([page.knowsAll, page.record()]).toEqual([false, red.record()]);
});

test('what a board does in one go is played in order, as far as its turn lasts', async () => {
  const { red, blue } = await loadBoth();
  const add = (amount) => ({ type: 'move', name: 'add', args: [amount] });
  const actions = [add(1), add(2), { type: 'undo' }, { type: 'redo' }, endTurn('0'), add(4)];
  for (const action of actions) playAs(red, action);
  await until(() => red.ready && mySeatToMove(blue));
  expect([totals(red), red.refusal.value]).toEqual([[0, 1, 3, 3], undefined]);
});

test('two moves made at once both count, on both pages', async () => {
  const { red, blue } = await loadBoth();
  await play(red, move('0', 'openBids'), blue);
  expect([mySeatToMove(red), mySeatToMove(blue)]).toEqual(['0', '1']);
  red.play(move('0', 'bid', 5));
  blue.play(move('1', 'bid', 7));
  await until(() =>
    [red, blue].every((page) => page.ready && page.history.latest.value.stateID === 3),
  );
  expect(
    [red, blue].map(({ history, refusal }) => [history.latest.value.G.bids, refusal.value]),
  ).toEqual([
    [[5, 'hidden'], undefined],
    [['hidden', 7], undefined],
  ]);
});

test('a page at a waiting table shows the new deal after somebody has stood up', async () => {
  const { matchID, seats, red } = await loadBoth();
  const dealt = red.history.latest.value;
  await post(`/games/bidding/${matchID}/leave`, seats[1]);
  await until(() => red.table.value.status === 'waiting');
  expect(red.history.steps.value).toMatchObject([{ stateID: 0, viewer: '0' }]);
  expect(red.history.latest.value.G).not.toBe(dealt.G);
});

test('events, undo and redo give the history of the host’s record, also after a reload', async () => {
  const { matchID, seats } = await newMatch();
  const blue = await load(matchID, seats[1]);
  const multiplayer = WorkerTransport({ server: host.url, WebSocket });
  const red = Client({ game: Bidding, matchID, ...seats[0], multiplayer, debug: false });
  red.start();
  onTestFinished(() => red.stop());
  await until(() => red.getState());

  const script = [
    [() => red.moves.add(1), [0, 1]],
    [() => red.moves.add(2), [0, 1, 3]],
    [() => red.undo(), [0, 1]],
    [() => red.redo(), [0, 1, 3]],
    [() => red.undo(), [0, 1]],
    [() => red.moves.add(4), [0, 1, 5]],
    [() => red.events.endTurn(), [0, 1, 5, 5]],
  ];
  for (const [index, [act, expected]] of script.entries()) {
    act();
    await until(() => blue.snapshot().state._stateID > index && red.log.at(-1)?._stateID >= index);
    const reloaded = await load(matchID);
    expect([totals(blue), totals(reloaded)]).toEqual([expected, expected]);
    expect(reloaded.fetchRecord).not.toHaveBeenCalled();
  }
  await play(blue, move('1', 'add', 1));
  expect(blue.history.steps.value.map(({ stateID }) => stateID)).toEqual([0, 1, 6, 7, 8]);
});

test('a takeback and a resignation reach both histories', async () => {
  const { red, blue } = await loadBoth();
  await play(red, move('0', 'add', 1), blue);
  await play(red, move('0', 'add', 2), blue);
  red.act({ type: 'offer', kind: 'takeback' });
  await until(() => blue.mayAct({ type: 'answer', accept: true }));
  blue.act({ type: 'answer', accept: true });
  await until(() => totals(red).length === 2 && totals(blue).length === 2);

  blue.act({ type: 'resign' });
  await until(() => red.cursor.step.value.ctx.gameover);
  expect([totals(red), argsOf(red)]).toEqual([
    [0, 1, 1],
    [[1], undefined],
  ]);
});

test('moves and chat that were missed offline arrive once', async () => {
  const { red, blue } = await loadBoth();
  red.chat.say('before');
  await until(() => blue.chat.lines.value.length === 1);
  await blue.network.cut();
  expect(blue.players[0]).toEqual({ name: 'Red', connected: undefined });
  red.chat.say('during');
  for (const action of [move('0', 'add', 1), move('0', 'add', 2), endTurn('0')]) {
    await play(red, action);
  }
  await blue.network.restore();
  expect(totals(blue)).toEqual([0, 1, 3, 3]);
  expect(blue.fetchRecord).toHaveBeenCalledOnce();
  expect(blue.chat.lines.value.map(({ payload }) => payload)).toEqual(['before', 'during']);
});

test('a chat line that went down with the socket is sent again, and arrives once', async () => {
  const { red, blue } = await loadBoth();
  const cut = red.network.cut();
  red.chat.say('lost');
  await cut;
  red.chat.say('written offline');
  expect(red.chat.unsent.value).toHaveLength(2);
  await red.network.restore();
  red.chat.resend();
  await until(() => red.chat.unsent.value.length === 0);
  await play(red, move('0', 'add', 1), blue);
  expect(blue.chat.lines.value.map(({ payload }) => payload)).toEqual(['lost', 'written offline']);
});

test('a chat line that was not delivered when the page was left is sent on return, once', async () => {
  const { matchID, seats, red, blue } = await loadBoth();
  const stop = keepUnsentChat(red.chat, matchID, '0');
  red.chat.say('delivered');
  await until(() => red.chat.unsent.value.length === 0);
  await red.network.cut();
  red.chat.say('kept');
  stop();
  red.stop();

  keepUnsentChat(blue.chat, matchID, '1')();
  expect(blue.chat.unsent.value).toEqual([]);
  const returned = await load(matchID, seats[0]);
  onTestFinished(keepUnsentChat(returned.chat, matchID, '0'));
  expect(returned.chat.unsent.value).toMatchObject([{ payload: 'kept' }]);
  await until(() => returned.chat.unsent.value.length === 0 && blue.chat.lines.value.length > 1);
  expect(blue.chat.lines.value.map(({ payload }) => payload)).toEqual(['delivered', 'kept']);

  const later = new ChatLog(() => {});
  keepUnsentChat(later, matchID, '0')();
  expect(later.unsent.value).toEqual([]);
});

test('a result shows the one who left an empty seat', async () => {
  const { matchID, seats, red, blue } = await loadBoth(OpenBidding);
  for (const action of [move('0', 'add', 1), endTurn('0')]) await play(red, action, blue);
  await post(`/games/open-bidding/${matchID}/leave`, seats[0]);
  await until(() => blue.players[0].free);
  blue.act({ type: 'resign' });
  await until(() => blue.cursor.lastRevealed.value.ctx.gameover);
  expect(blue.players[0]).toEqual({ name: 'Red', left: true });
});

test('a chat line that is refused stays, marked', async () => {
  const { red } = await loadBoth();
  red.chat.say('x'.repeat(501));
  await until(() => red.refusal.value);
  expect(red.chat.unsent.value).toMatchObject([{ refused: true }]);
});

test('an answer that is given twice at once is sent once', async () => {
  const { red, blue } = await loadBoth();
  red.act({ type: 'offer', kind: 'draw' });
  await until(() => blue.table.value.offer);
  for (let click = 0; click < 2; click++) blue.act({ type: 'answer', accept: false });
  await play(red, move('0', 'add', 1), blue);
  await play(red, move('0', 'add', 1), blue);
  expect([blue.table.value.offer, blue.refusal.value]).toEqual([undefined, undefined]);
});

test('the replay and the record say who played, after a stranger has taken over a seat', async () => {
  const { matchID, seats, red, blue } = await loadBoth(OpenBidding);
  for (const action of [move('0', 'add', 1), endTurn('0')]) await play(red, action, blue);
  await post(`/games/open-bidding/${matchID}/leave`, seats[0]);
  await post(`/games/open-bidding/${matchID}/join`, { playerName: 'Green' });
  await play(blue, move('1', 'add', 1));
  expect(blue.players[0]).toMatchObject({ name: 'Green', replaces: 'Red' });
  expect(namesAt(blue, blue.history.steps.value[1])('0')).toContain('Red');
  blue.cursor.goTo(1);
  expect(blue.players[0]).toEqual({ name: 'Red', left: true });
  expect(blue.record().steps[1].player).toEqual({ name: 'Red' });
  expect(blue.record()).toEqual(await post(`/api/matches/${matchID}/record`, seats[1]));
});

test('a move that was on its way when the socket died leaves the board, and is known as not played', async () => {
  const { red } = await loadBoth();
  const cut = red.network.cut();
  red.play(move('0', 'add', 1));
  await cut;
  expect([totals(red), red.history.unplayedAt.value]).toEqual([[0], undefined]);
  await red.network.restore();
  expect(red.history.unplayedAt.value).toBe(0);
  red.play(move('0', 'add', 1));
  expect(red.history.unplayedAt.value).toBeUndefined();
});

test('a move whose answer was lost with the socket is known as played', async () => {
  const { red, blue } = await loadBoth();
  red.network.deafen();
  red.play(move('0', 'add', 1));
  await until(() => totals(blue).length === 2);
  await red.network.cut();
  await red.network.restore();
  expect([totals(red), red.history.unplayedAt.value]).toEqual([[0, 1], undefined]);
});

test('if the record never comes, the page stops asking and plays on from the host’s state', async () => {
  const { red, blue } = await loadBoth();
  await blue.network.cut();
  for (const action of [move('0', 'add', 1), move('0', 'add', 2), endTurn('0')]) {
    await play(red, action);
  }
  blue.fetchRecord.mockRejectedValue(new Error('Down'));
  await blue.network.restore();
  await play(blue, move('1', 'add', 4));
  expect(totals(blue)).toEqual([3, 7]);
  expect(blue.fetchRecord).toHaveBeenCalledTimes(3);

  blue.fetchRecord.mockReset();
  await blue.network.cut();
  await blue.network.restore();
  expect(totals(blue)).toEqual([0, 1, 3, 3, 7]);
});

test('a refused seat gives way to the one that the page offers instead', async () => {
  const { matchID, seats } = await newMatch();
  const wrong = { playerID: '0', credentials: 'guess' };
  const onSeatRefused = vi.fn<() => unknown>(() => seats[1]);
  const session = await load(matchID, wrong, { onSeatRefused });
  expect(onSeatRefused).toHaveBeenCalledExactlyOnceWith(wrong);
  expect(session.mySeats).toEqual(['1']);
  expect(session.refusal.value).toEqual({ code: 'bad-credentials', final: false });
});

test('the others see what the mover prepares, until the move is made or the mover goes', async () => {
  const { red, blue } = await loadBoth();
  await until(() => red.players[1].connected);
  red.shareIntent([1, 2]);
  red.shareIntent([3, 4]);
  await until(() => blue.intent?.join() === '3,4');
  await play(red, move('0', 'add', 2), blue);
  expect(blue.intent).toBeUndefined();

  red.shareIntent([5]);
  await until(() => blue.intent);
  await red.network.cut();
  await until(() => !blue.intent);
});

test('an intent reaches a latecomer, outlasts a lost socket, and ends with a reload or the replay', async () => {
  const { matchID, seats } = await newMatch();
  const red = await load(matchID, seats[0]);
  red.shareIntent([1]);
  const blue = await load(matchID, seats[1]);
  await until(() => blue.intent?.join() === '1');
  const spectator = await load(matchID);
  await until(() => spectator.intent?.join() === '1');

  await red.network.cut();
  await blue.network.cut();
  await blue.network.restore();
  await red.network.restore();
  await until(() => blue.intent?.join() === '1');

  // The host still holds the old page's socket, so the seat is never seen to be away.
  const reloaded = await load(matchID, seats[0]);
  await until(() => !blue.intent && !spectator.intent);

  await play(reloaded, move('0', 'add', 2), blue);
  reloaded.shareIntent([2]);
  expect(await until(() => blue.intent)).toEqual([2]);
  reloaded.cursor.goTo(0);
  await until(() => !blue.intent);
});

test.each([
  ['with somebody there', true, 1],
  ['with nobody else there', false, 0],
])('intents sent %s', async (_, isWatched, count) => {
  const sent = [];
  class Socket extends WebSocket {
    send(text) {
      sent.push(text);
      super.send(text);
    }
  }
  const { matchID, seats } = await newMatch();
  if (isWatched) await load(matchID);
  const red = await load(matchID, seats[0], { socket: { server: host.url, WebSocket: Socket } });
  red.shareIntent([1]);
  expect(sent.filter((text) => text.includes('"type":"intent"'))).toHaveLength(count);
});

test('a board that rolls before the socket is open, or the table full, rolls once', async () => {
  const { matchID } = await post('/games/open-bidding/create', { numPlayers: 2, unlisted: true });
  const join = (playerName) => post(`/games/open-bidding/${matchID}/join`, { playerName });
  const seat = { playerID: '0', credentials: (await join('Red')).playerCredentials };
  const red = await load(matchID, seat, { game: OpenBidding, isLoaded: () => true });
  const board = boardPlayer(red);
  onTestFinished(board.stop);
  const roll = { type: 'move', name: 'roll', args: [] };
  expect(red.connection.value).toBe('connecting');
  board.play(roll);
  await until(() => red.connection.value === 'open');
  board.play(roll);
  await join('Blue');
  await until(() => red.ready && red.history.latest.value.G.rolls.length > 0);
  expect([red.snapshot().state._stateID, red.refusal.value]).toEqual([1, undefined]);
});

test('a refusal goes when it stops being true', async () => {
  const { red, blue } = await loadBoth();
  blue.play(move('1', 'add', 1));
  await until(() => blue.refusal.value?.code === 'not-your-turn');
  await play(red, endTurn('0'), blue);
  expect(blue.refusal.value).toBeUndefined();

  await blue.network.cut();
  blue.play(move('1', 'add', 1));
  await until(() => blue.refusal.value?.code === 'offline');
  await blue.network.restore();
  expect(blue.refusal.value).toBeUndefined();

  blue.act({ type: 'withdraw' });
  await until(() => blue.refusal.value?.code === 'no-offer');
  red.act({ type: 'resign' });
  await until(() => blue.table.value.status === 'over');
  expect(blue.refusal.value).toBeUndefined();
});

test('every page knows who ended a turn, whether it saw that or came later', async () => {
  const { matchID, red, blue } = await loadBoth();
  await play(red, endTurn('0'), blue);
  await play(blue, move('1', 'add', 1), red);
  for (const { history } of [red, blue, await load(matchID)]) {
    expect(history.steps.value[1].event).toEqual({ name: 'endTurn', args: [], playerID: '0' });
    expect(history.steps.value[2].event).toBeUndefined();
  }
});

test('without a view for spectators, guests sit down, start with fewer, and catch up', async () => {
  const path = '/games/private-bidding';
  const { matchID } = await post(`${path}/create`, { numPlayers: 5, unlisted: true });
  const options = {
    game: PrivateBidding,
    isLoaded: (session) => session.connection.value === 'open',
    fetchSeatRecord: (seat) => post(`/api/matches/${matchID}/record`, seat),
  };
  async function sit(playerID) {
    const session = await load(matchID, undefined, options);
    expect(session.history.latest.value.G).toEqual({});
    const joined = await post(`${path}/${matchID}/join`, { playerID, playerName: playerID });
    session.takeSeat({ playerID, credentials: joined.playerCredentials });
    await until(() => session.viewer === playerID);
    return session;
  }
  const [maker, away, first] = [await sit('3'), await sit('4'), await sit('0')];
  const visitor = await load(matchID, undefined, options);
  await away.network.cut();
  maker.act({ type: 'start' });
  await until(() => first.ready && maker.ready && maker.viewer === '1');
  await play(first, move('0', 'add', 1));
  await play(first, move('0', 'add', 2));
  await until(() => visitor.refusal.value?.final);

  await away.network.restore();
  expect([away.viewer, away.seat.value.playerID, totals(away)]).toEqual(['2', '2', [0, 1, 3]]);
  expect(away.history.latest.value.G.bids).toHaveLength(3);
});

const ANY_PREMOVE = { allowsPremove: () => true };
const ADD_FIVE = { name: 'add', args: [5] };

test('a premove waits through another’s turn of several plays, and then goes out', async () => {
  const { red, blue } = await loadBoth();
  red.play(endTurn('0'));
  await until(() => red.ready && mySeatToMove(blue));
  blue.play(move('1', 'add', 1));
  red.pending.premove(ADD_FIVE, ANY_PREMOVE);
  await until(() => blue.ready && totals(red).length === 3);
  expect(red.pending.plays).toHaveLength(1);
  blue.play(endTurn('1'));
  await until(() => totals(blue).at(-1) === 6);
});

test('a takeback drops a premove, although it gives that player the turn', async () => {
  const { red, blue } = await loadBoth();
  await play(red, move('0', 'add', 1), blue);
  await play(red, endTurn('0'), blue);
  red.pending.premove(ADD_FIVE, ANY_PREMOVE);
  expect(red.pending.shown).toMatchObject(ADD_FIVE);
  red.act({ type: 'offer', kind: 'takeback' });
  await until(() => blue.table.value.offer);
  blue.act({ type: 'answer', accept: true });
  await until(() => red.ready && mySeatToMove(red));
  expect(red.pending.plays).toEqual([]);
  expect(red.pending.droppedAt.value).toBe(red.history.latest.value.stateID);
});

test('an outage drops a premove, keeps a move to confirm, and has the missed moves played out', async () => {
  const { red, blue } = await loadBoth();
  blue.pending.premove(ADD_FIVE, ANY_PREMOVE);
  red.pending.confirms.value = true;
  playAs(red, { type: 'move', name: 'add', args: [1] });
  await Promise.all([red.network.cut(), blue.network.cut()]);
  expect(blue.pending.plays).toEqual([]);
  await red.network.restore();
  red.pending.send();
  await until(() => red.ready && totals(red).length === 2);
  await blue.network.restore();
  expect([totals(blue), blue.cursor.missed.value]).toEqual([[0, 1], 1]);
});
