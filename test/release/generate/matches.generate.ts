// Plays matches on the released host, and saves their rows with what that host shows of them.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { readDatabases } from '../support/databases';
import { json } from '../support/http';
import { RawSocket } from '../support/socket';
import { RELEASE, withDataFolder, withServer, writeJsonFixture } from './release';

const { createBot } = await import(join(RELEASE, 'dist/library/bots.js'));

const NAMES = ['Red', 'Blue', 'Green', 'Yellow'];

const FEW_COINS = [
  { kind: 'queen', x: 0, y: 0 },
  { kind: 'white', x: -150, y: 60 },
  { kind: 'black', x: -60, y: 0 },
];

/** The create body of each kind of match. */
const BODIES = {
  ringo: {
    waiting: { setupData: { rings: 6, attackers: 5, neutralLimit: true, neutralLeap: true } },
    timed: { setupData: { legs: 2 }, clock: { kind: 'bank', seconds: 3600, increment: 5 } },
    finished: {
      setupData: { legs: 2, position: '......../......../......../..A...../......D. 1 a' },
    },
    other: {},
  },
  carrom: {
    waiting: { numPlayers: 4, setupData: { rules: 'icf', length: 'match', guide: false } },
    timed: { setupData: { length: 'game' }, clock: { kind: 'move', seconds: 3600 } },
    finished: { setupData: { pieces: FEW_COINS.slice(1), queen: 'white' } },
    other: { setupData: { rules: 'icf', pieces: FEW_COINS } },
  },
};

/** Sends the striker from the end of the baseline into the far pocket, which returns a coin. */
const STRIKER_INTO_POCKET = { name: 'strike', args: [{ x: 219, vx: 400, vy: 1970 }] };

async function chooseMove(game: string, state, level = 1) {
  const bot = createBot(game, { level, seed: 1, steady: level > 1 });
  const { type, args } = (await bot.play(state, state.ctx.currentPlayer)).action.payload;
  return { name: type, args };
}

/** Makes a match of each kind, and returns them. */
async function playMatches(server: string, game: string) {
  const matches = [];

  async function create(kind: string, body: object, people = 2) {
    const { matchID } = await json(`${server}/games/${game}/create`, { numPlayers: 2, ...body });
    const match = { kind, game, matchID, credentials: {} };
    const sockets: RawSocket[] = [];
    for (const playerName of NAMES.slice(0, people)) {
      const joining = { playerName, data: { colour: playerName.toLowerCase() } };
      const seat = await json(`${server}/games/${game}/${matchID}/join`, joining);
      match.credentials[seat.playerID] = seat.playerCredentials;
      sockets.push(await RawSocket.connect(server, match, seat.playerID));
    }
    matches.push(match);
    return sockets;
  }

  async function playUntil(sockets: RawSocket[], done: (view) => unknown, level = 1) {
    while (!done(sockets[0].view)) {
      const { state } = sockets[0].view;
      await sockets[state.ctx.currentPlayer]?.move(await chooseMove(game, state, level));
      for (const socket of sockets)
        await socket.until((view) => view.state._stateID > state._stateID);
    }
  }

  async function actAndLeave(sockets: RawSocket[], action: object, done: (view) => unknown) {
    sockets[0].act(action);
    const view = await sockets[0].until(done);
    for (const socket of sockets) socket.close();
    return view;
  }

  const bodies = BODIES[game];
  const bothMoved = ({ table }) => table.moved.length === 2;

  // Its maker stays connected until the server stops, so it is stored as an open table.
  await create('waiting', bodies.waiting, 1);

  const timed = await create('timed', bodies.timed);
  await playUntil(timed, bothMoved);
  timed[0].send({ type: 'chat', id: 'a', payload: 'Buona fortuna! 🎲' });
  timed[1].send({ type: 'chat', id: 'b', payload: { phrase: 'thanks' } });
  await timed[0].until(({ chat }) => chat.length === 2);
  await actAndLeave(timed, { type: 'offer', kind: 'draw' }, ({ table }) => table.offer);

  // The person leaves before the bot's reply, so the match is stored with the bot to move.
  const bot = await create('bot', { ...bodies.other, unlisted: true, bots: { 1: 2 } }, 1);
  await playUntil(bot, (view) => bothMoved(view) && view.table.toMove[0] === '1');
  bot[0].close();

  const finished = await create('finished', bodies.finished);
  await playUntil(finished, ({ table }) => table.gameover, 4);
  await actAndLeave(finished, { type: 'rematch' }, ({ table }) => table.rematch);

  const rematched = await create('rematched', bodies.other);
  await playUntil(rematched, bothMoved);
  rematched[1].act({ type: 'resign' });
  rematched[1].act({ type: 'rematch' });
  await rematched[0].until(({ table }) => table.rematch);
  const ended = await actAndLeave(
    rematched,
    { type: 'rematch' },
    ({ table }) => table.rematch.matchID,
  );
  const { 0: red, 1: blue } = matches.at(-1).credentials;
  const { matchID } = ended.table.rematch;
  matches.push({ kind: 'rematch', game, matchID, credentials: { 0: blue, 1: red } });

  if (game === 'ringo') {
    const sockets = await create('takeback', { unlisted: true });
    await playUntil(sockets, ({ state }) => state._stateID === 3);
    await actAndLeave(sockets, { type: 'offer', kind: 'takeback' }, ({ table }) => table.offer);
  } else {
    const sockets = await create('placing', { ...bodies.other, unlisted: true });
    await sockets[0].move(STRIKER_INTO_POCKET);
    expect(sockets[0].view.state.ctx.phase).toBe('placing');
    for (const socket of sockets) socket.close();
  }
  return matches;
}

async function describeMatch(server: string, match) {
  const { game, matchID } = match;
  const table = await json(`${server}/api/matches/${matchID}`);
  const record = await json(`${server}/api/matches/${matchID}/record`);
  const lobby = await json(`${server}/games/${game}/${matchID}`);
  const socket = await RawSocket.connect(server, match);
  socket.close();
  const { state, initialState, log, chat } = socket.frames[0];
  const nextMove = table.gameover ? undefined : await chooseMove(game, state);
  return { ...match, nextMove, table, record, lobby, sync: { state, initialState, log, chat } };
}

test('stored matches', () =>
  withDataFolder(async (data) => {
    const played = await withServer(data, async (server) => {
      const games = await Promise.all(['ringo', 'carrom'].map((game) => playMatches(server, game)));
      // Lets the last closes be stored, and the alarms that were set for bots ring.
      await sleep(10_000);
      return games.flat();
    });
    const savedAt = Date.now();
    const databases = await readDatabases(
      data,
      played.map(({ matchID }) => matchID),
    );

    await withServer(data, async (server) => {
      const listings = {};
      for (const path of [
        '/api/tables',
        '/games/ringo',
        '/games/carrom',
        '/games/ringo?isGameover=true',
      ]) {
        listings[path] = await json(server + path);
      }
      expect(listings['/api/tables'].tables).toHaveLength(2);
      const matches = [];
      for (const match of played) matches.push(await describeMatch(server, match));
      writeJsonFixture('matches.json', { savedAt, databases, listings, matches }, 3);
    });
  }));
