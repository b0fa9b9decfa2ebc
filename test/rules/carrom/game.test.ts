import { MCTSBot, RandomBot, Step } from 'boardgame.io/ai';
import { Client } from 'boardgame.io/client';
import { Local } from 'boardgame.io/multiplayer';
import { describe, expect, test, vi } from 'vitest';
import { Carrom } from '../../../games';
import { seatToMove } from '../../../games/carrom/board';
import { checkMove } from '../../../games/carrom/checks';
import { countOf, distance, isFree } from '../../../games/carrom/geometry';
import { place, strike } from '../../../games/carrom/play';
import { black, clientWith, FOUL, gameWith, pot, queen, start, TAP, white } from './helpers';

const [NORTH_EAST, NORTH_WEST] = [white(300, 300), queen(-300, 300)];
const OPEN = [NORTH_EAST, NORTH_WEST, white(-220, 0), black(220, 0), black(0, 120)];
const CENTRE = { x: 0, y: 0 };

function after(client, name, argument) {
  client.moves[name](argument);
  const { G, ctx } = client.getState();
  return { ...G, seat: ctx.currentPlayer, phase: ctx.phase, gameover: ctx.gameover };
}

describe('the break', () => {
  test('is tried three times, then by the other side with the same colours', () => {
    const client = clientWith({});
    const states = [1, 2, 3, 4].map(() => after(client, 'strike', TAP));
    const tries = states.map(({ seat, breakTries }) => `${seat}:${breakTries}`);
    expect(tries).toEqual(['0:2', '0:1', '1:3', '1:2']);
    expect(states[3].last).toMatchObject({ seat: 1, colour: 'black' });
    expect(after(client, 'strike', { x: 0, vx: 0, vy: 700 }).breakTries).toBe(0);
  });

  test('that only pockets the striker passes, and costs nothing', () => {
    const G = after(clientWith({}), 'strike', FOUL);
    expect(G).toMatchObject({ seat: '1', breakTries: 3, dues: { white: 0, black: 0 } });
  });
});

describe('turns', () => {
  test('go anticlockwise in doubles, each seat striking from its own side', () => {
    const client = clientWith({ pieces: [queen(0, 0), white(300, 300), black(-300, 300)] }, 4);
    const pushes = [
      [0, 1],
      [-1, 0],
      [0, -1],
      [1, 0],
    ];
    for (const [seat, [x, y]] of pushes.entries()) {
      const { G } = client.getState();
      const from = G.pieces[0];
      const across = from.x * y - from.y * x;
      const next = after(client, 'strike', { x: across, vx: 0, vy: 620 });
      const to = next.pieces[0];
      expect([Math.sign(to.x - from.x), Math.sign(to.y - from.y)]).toEqual([x, y]);
      expect(next.last.colour).toBe(seat % 2 ? 'black' : 'white');
      expect(next.seat).toBe(`${(seat + 1) % 4}`);
    }
  });

  test('a queen is pocketed, covered, and then scores', () => {
    const client = clientWith({ pieces: OPEN.toSpliced(2, 1) }, 4);
    const G = start();
    expect(after(client, 'strike', pot(G, NORTH_WEST))).toMatchObject({
      seat: '0',
      queen: 'pending',
    });
    const end = after(client, 'strike', pot(G, NORTH_EAST));
    expect(end.queen).toBe('white');
    expect(end.gameover).toEqual({
      winner: '0',
      winners: ['0', '2'],
      reason: 'cleared',
      points: [5, 0],
    });
  });

  test('an uncovered queen returns to the centre, or as near as there is room', () => {
    for (const [blockers, away] of [
      [[], 0],
      [[black(10, 0)], 21.8],
    ]) {
      const G = start({ pieces: [...OPEN, ...blockers] });
      const back = strike(strike(G, pot(G, NORTH_WEST)), TAP);
      expect(back).toMatchObject({ queen: 'on-table', shooter: 1 });
      expect(back.pieces[0]).toMatchObject({ id: 0, kind: 'queen' });
      expect(distance(back.pieces[0], CENTRE)).toBeCloseTo(away, 9);
    }
  });
});

describe('a due', () => {
  test('goes to the centre by itself in simple', () => {
    const G = after(clientWith({ pieces: OPEN }), 'strike', FOUL);
    expect(G).toMatchObject({ seat: '1', phase: 'striking', placings: [] });
    expect(G.pieces).toContainEqual({ id: 3, kind: 'white', x: 0, y: 0 });
  });

  test.each([2, 4])('is placed by the next player in icf, with %d players', (numPlayers) => {
    const client = clientWith({ rules: 'icf', pieces: OPEN }, numPlayers);
    expect(after(client, 'strike', FOUL)).toMatchObject({ seat: '1', phase: 'placing' });
    const G = after(client, 'place', { x: 0, y: 50 });
    expect(G).toMatchObject({ seat: '1', phase: 'striking', placings: [] });
    expect(G.pieces).toContainEqual({ id: 3, kind: 'white', x: 0, y: 50 });
  });

  const row = (make, y) => Array.from({ length: 8 }, (_, index) => make(-150 + 35 * index, y));

  test('that was owed is paid with the next coin, and the turn comes back after the placing', () => {
    const pieces = [NORTH_EAST, ...row(white, 330), NORTH_WEST, black(-120, 0)];
    const client = clientWith({ rules: 'icf', pieces }, 4);
    expect(after(client, 'strike', FOUL)).toMatchObject({ phase: 'striking', dues: { white: 1 } });
    for (let seat = 1; seat < 4; seat++) client.moves.strike(TAP);
    const paid = after(client, 'strike', pot(start(), NORTH_EAST));
    expect(paid).toMatchObject({ seat: '1', phase: 'placing', dues: { white: 0 } });
    expect(after(client, 'place', { x: 40, y: 0 })).toMatchObject({ seat: '0', phase: 'striking' });
  });

  test('of the other side is placed by the shooter who pocketed the coin', () => {
    const pieces = [black(300, 300), ...row(black, 330), NORTH_WEST, white(-220, 0)];
    const client = clientWith({ rules: 'icf', pieces, dues: { black: 1 } }, 4);
    const paid = after(client, 'strike', pot(start(), NORTH_EAST));
    expect(paid).toMatchObject({ seat: '0', placings: [{ kind: 'black', seat: 0 }] });
    expect(after(client, 'place', { x: 40, y: 0 })).toMatchObject({ seat: '1', phase: 'striking' });
  });

  test('takes the nearest free spot when the outer circle is full', () => {
    const { pieces } = start();
    const spread = pieces.filter(({ id }) => id !== 3);
    const G = start({
      rules: 'icf',
      pieces: [...spread.slice(1), queen(pieces[3].x, pieces[3].y)],
    });
    const full = strike(G, FOUL);
    expect(full.placings).toEqual([]);
    const added = full.pieces.find(({ id }) => !G.pieces.some((piece) => piece.id === id));
    expect(isFree(added, G.pieces)).toBe(true);
    expect(distance(added, CENTRE)).toBeCloseTo(31.8 * Math.sqrt(7), 6);
  });

  test('has two coins placed one after the other', () => {
    const G = { ...start({ rules: 'icf', pieces: OPEN }), shooter: 0 };
    const waiting = {
      ...G,
      placings: [
        { kind: 'white', seat: 1 },
        { kind: 'black', seat: 0 },
      ],
    };
    const first = place(waiting, { x: 40, y: 0 });
    const second = place(first, { x: -40, y: 0 });
    expect([waiting, first].map(seatToMove)).toEqual([1, 0]);
    expect([countOf(second.pieces, 'white'), countOf(second.pieces, 'black')]).toEqual([3, 3]);
  });
});

test('the board is racked again when the next player has no place for the striker', () => {
  const wall = Array.from({ length: 8 }, (_, index) => black(-227.5 + 65 * index, 252.6));
  const G = after(clientWith({ pieces: [...wall, queen(0, 0), white(99, 0)] }), 'strike', TAP);
  expect(G).toMatchObject({ seat: '0', breakTries: 3, sheet: [[]], last: { racked: 'no-room' } });
  expect(G.pieces).toEqual(start().pieces);
});

describe('online', () => {
  function connectClients(setupData, matchID) {
    const options = { game: gameWith(setupData), multiplayer: Local(), matchID, debug: false };
    const clients = ['0', '1'].map((playerID) => Client({ ...options, playerID }));
    for (const client of clients) client.start();
    return clients;
  }

  test('both clients follow the Master through a foul, a placing and a win', async () => {
    const clients = connectClients(
      { rules: 'icf', pieces: [queen(0, 0), white(-220, 0), black(-300, -300)] },
      'a',
    );
    const moves = [
      [0, 'strike', FOUL],
      [1, 'place', { x: 0, y: 50 }],
      [1, 'strike', pot({ shooter: 1, numPlayers: 2 }, black(-300, -300))],
    ];
    for (const [index, [seat, name, argument]] of moves.entries()) {
      clients[seat].moves[name](argument);
      await vi.waitFor(() => expect(clients[1 - seat].getState()._stateID).toBe(index + 1));
      expect(clients[0].getState().G).toEqual(clients[1].getState().G);
    }
    const gameover = { winner: '0', winners: ['0'], reason: 'queen-left', points: [3, 0] };
    for (const client of clients) expect(client.getState().ctx.gameover).toEqual(gameover);
  });

  test('a stroke shows at once, and a second one cannot slip in before the reply', () => {
    const silent = () =>
      Object.assign(Local()({ game: Carrom, gameKey: Carrom }), {
        connect() {},
        sendAction() {},
      });
    const client = Client({ game: Carrom, multiplayer: silent, playerID: '0', debug: false });
    client.store.dispatch({
      type: 'RESET',
      state: clientWith({ pieces: OPEN }).store.getState(),
      clientOnly: true,
    });
    client.moves.strike(TAP);
    client.moves.strike(TAP);
    const { G, ctx } = client.getState();
    expect([G.shooter, G.idleStrokes, ctx.currentPlayer]).toEqual([1, 1, '0']);
  });

  test('players get no events and no undo', () => {
    const client = clientWith({});
    expect(client.events).toEqual({});
    client.moves.strike(TAP);
    client.undo();
    expect(client.getState().G.breakTries).toBe(2);
  });
});

describe('the debug panel’s bots', () => {
  test.each([
    ['simple', 'board', 2],
    ['simple', 'game', 4],
    ['icf', 'board', 4],
    ['icf', 'match', 2],
  ])(
    'RandomBot finishes a %s %s of %d, in plain JSON of bounded size',
    async (rules, length, seats) => {
      const client = clientWith({ rules, length }, seats);
      const bot = new RandomBot({ enumerate: Carrom.ai.enumerate, seed: 1 });
      for (let moves = 0; !client.getState().ctx.gameover; moves++) {
        const { G, ctx, _stateID } = client.getState();
        expect([_stateID, ctx.currentPlayer]).toEqual([moves, `${seatToMove(G)}`]);
        const offered = Carrom.ai.enumerate(G, ctx, ctx.currentPlayer);
        expect(
          offered.flatMap(({ move, args }) => checkMove(G, { name: move, args }) ?? []),
        ).toEqual([]);
        expect(JSON.parse(JSON.stringify(G))).toStrictEqual(G);
        expect(JSON.stringify(G).length).toBeLessThan(3500);
        await Step(client, bot);
      }
      expect(client.getState().ctx.gameover.winners).toHaveLength(seats / 2);
    },
  );

  test('MCTSBot plays a board to its end, placings included', async () => {
    const client = clientWith({ rules: 'icf', pieces: OPEN });
    client.moves.strike(FOUL);
    const bot = new MCTSBot({
      game: Carrom,
      enumerate: Carrom.ai.enumerate,
      seed: 1,
      iterations: 8,
    });
    for (let moves = 0; moves < 60 && !client.getState().ctx.gameover; moves++)
      await Step(client, bot);
    expect(client.getState().ctx.gameover).toHaveProperty('winner');
  });
});

describe('Carrom.table gives', () => {
  const { table } = Carrom;

  test('who plays together, and the points so far', () => {
    expect([table.sides(2), table.sides(4)]).toEqual([
      [['0'], ['1']],
      [
        ['0', '2'],
        ['1', '3'],
      ],
    ]);
    const sheet = [[{ finish: 'cleared', winner: 1, points: 5 }]];
    expect(table.standing({ ...start({ length: 'game' }), sheet })).toEqual({ points: [0, 5] });
  });

  test('how long a move takes to show', () => {
    const G = start({ rules: 'icf', pieces: OPEN });
    const slide = strike(G, { x: 0, vx: 0, vy: 0.075 * 9810 * 0.5 });
    const foul = strike(G, FOUL);
    const won = strike(
      start({ length: 'game', rules: 'icf', pieces: OPEN.toSpliced(2, 1) }),
      pot(G, NORTH_EAST),
    );
    expect([G, slide, place(foul, { x: 0, y: 50 })].map((each) => table.playoutMs(each))).toEqual([
      0, 800, 0,
    ]);
    expect([foul, won].map((each) => table.playoutMs(each) - each.last.ms)).toEqual([700, 1500]);
  });
});
