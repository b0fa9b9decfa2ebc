// The exchanges to record. `<n>` is the nth id or credentials that the host gives in an exchange.
// None has a Carrom stroke that is played, because the physics may be retuned.
import type { ExchangeStep } from '../support/exchange';

const create = (game: string, body: object) => ({ path: `/games/${game}/create`, body });
const join = (game: string, body: object) => ({ path: `/games/${game}/<1>/join`, body });

function hello(socket: string, game: string, fields = {}, matchID = '<1>') {
  const send = { type: 'hello', protocol: 1, game, ...fields };
  return { socket, open: `/api/matches/${matchID}/socket`, send };
}

const act = (socket: string, action: object) => ({ socket, send: { type: 'act', action } });

function move(socket: string, stateID: number, name: string, ...args: unknown[]) {
  return { socket, send: { type: 'move', name, args, stateID } };
}

const RED = { playerID: '0', credentials: '<2>' };
const BLUE = { playerID: '1', credentials: '<3>' };

function bothSitDown(game: string) {
  return [
    join(game, { playerName: 'Red' }),
    hello('red', game, RED),
    join(game, { playerName: 'Blue', playerID: '1' }),
    hello('blue', game, BLUE),
  ];
}

export const EXCHANGES: Record<string, ExchangeStep[]> = {
  'a timed match of Ringo, from the lobby to its rematch': [
    create('ringo', { unlisted: true, clock: { kind: 'bank', seconds: 3600, increment: 3 } }),
    ...bothSitDown('ringo'),
    hello('watcher', 'ringo'),
    { socket: 'red', send: 'ping' },
    { socket: 'red', send: { type: 'time' } },
    move('red', 0, 'move', 'b5', 'b4'),
    move('blue', 1, 'move', 'b1', 'b2'),
    move('blue', 2, 'move', 'b2', 'b3'),
    move('red', 0, 'move', 'c5', 'c4'),
    move('red', 2, 'move', 'b4', 'b5'),
    move('red', 2, 'fly'),
    move('watcher', 2, 'move', 'c5', 'c4'),
    { socket: 'blue', send: { type: 'chat', id: 'a', payload: 'Good luck' } },
    { socket: 'blue', send: { type: 'chat', id: 'b', payload: 'More than twenty characters' } },
    move('red', 2, 'move', 'b4', 'b3'),
    act('red', { type: 'offer', kind: 'takeback' }),
    act('blue', { type: 'answer', accept: true }),
    move('red', 2, 'move', 'b4', 'b3'),
    move('blue', 3, 'move', 'b2', 'b4'),
    act('blue', { type: 'offer', kind: 'draw' }),
    act('red', { type: 'answer', accept: false }),
    act('blue', { type: 'offer', kind: 'draw' }),
    act('red', { type: 'answer', accept: true }),
    act('red', { type: 'claim' }),
    { socket: 'blue', close: true },
    hello('blue again', 'ringo', BLUE),
    act('red', { type: 'resign' }),
    move('red', 5, 'move', 'c5', 'c4'),
    act('red', { type: 'rematch' }),
    act('blue again', { type: 'rematch' }),
    hello('red in the rematch', 'ringo', { ...RED, playerID: '1' }, '<4>'),
    act('red in the rematch', { type: 'abort' }),
    { path: '/api/matches/<1>/record' },
  ],

  'Carrom from a layout, drawn by agreement': [
    create('carrom', {
      unlisted: true,
      clock: { kind: 'move', seconds: 3600 },
      setupData: {
        rules: 'icf',
        length: 'game',
        guide: false,
        pieces: [
          { kind: 'white', x: -150, y: 60 },
          { kind: 'black', x: -60, y: 0 },
        ],
        queen: 'pending',
        dues: { white: 0, black: 0 },
        opened: { white: true, black: true },
      },
    }),
    ...bothSitDown('carrom'),
    move('red', 0, 'strike', { x: 0, vx: 0, vy: 9000 }),
    move('red', 0, 'strike', { x: 900, vx: 0, vy: 900 }),
    act('red', { type: 'offer', kind: 'draw' }),
    act('blue', { type: 'answer', accept: true }),
  ],

  'another game, with secrets, undo, an event and bots': [
    create('tally', { numPlayers: 4, unlisted: true, bots: { 3: 1 } }),
    ...bothSitDown('tally'),
    act('red', { type: 'resign' }),
    act('red', { type: 'seatBot', seat: '2', level: 1 }),
    move('red', 0, 'add', 0),
    move('red', 0, 'add', 5),
    { socket: 'red', send: { type: 'undo', stateID: 1 } },
    { socket: 'red', send: { type: 'redo', stateID: 2 } },
    { socket: 'red', send: { type: 'event', name: 'endGame', args: [], stateID: 3 } },
    { socket: 'red', send: { type: 'event', name: 'endTurn', args: [], stateID: 3 } },
    move('blue', 4, 'add', 2),
    move('blue', 5, 'add', 3),
    act('blue', { type: 'resign' }),
  ],

  'a refused join, a withdrawn offer, and a bot that stands up': [
    create('ringo', { unlisted: true }),
    join('ringo', { playerName: 'Banned' }),
    join('ringo', { playerName: 'Red' }),
    hello('red', 'ringo', RED),
    act('red', { type: 'seatBot', seat: '1', level: 1 }),
    act('red', { type: 'unseatBot', seat: '1' }),
    join('ringo', { playerName: 'Blue' }),
    hello('blue', 'ringo', BLUE),
    move('red', 0, 'move', 'b5', 'b4'),
    move('blue', 1, 'move', 'b1', 'b2'),
    act('red', { type: 'offer', kind: 'draw' }),
    act('blue', { type: 'answer', accept: true, kind: 'takeback', by: '0' }),
    act('red', { type: 'withdraw' }),
  ],

  'the lobby’s routes': [
    { path: '/games', headers: { Origin: 'https://one.example' } },
    { path: '/games', headers: { Origin: 'https://two.example' } },
    create('ringo', {
      numPlayers: 2,
      setupData: { legs: 2, attackers: 4, rings: 6, neutralLimit: true, neutralLeap: true },
    }),
    join('ringo', { playerName: 'Red', data: { colour: 'red' } }),
    hello('red', 'ringo', RED),
    { path: '/api/tables' },
    join('ringo', { playerName: 'Blue', playerID: '0' }),
    join('ringo', { playerName: 'More than ten' }),
    join('ringo', {}),
    join('ringo', { playerName: 'Blue' }),
    join('ringo', { playerName: 'Green' }),
    { path: '/games/ringo/<1>/update', body: { ...RED, newName: 'Scarlet', data: { level: 2 } } },
    { path: '/games/ringo/<1>/rename', body: { ...BLUE, newName: 'Navy' } },
    { path: '/games/ringo?isGameover=false&updatedAfter=1' },
    { path: '/games/ringo?updatedBefore=1' },
    { path: '/games/ringo/<1>/playAgain', body: { ...RED, unlisted: true } },
    { path: '/games/ringo/<1>' },
    { path: '/api/matches/<4>' },
    { path: '/games/ringo/<1>/leave', body: { ...RED, credentials: 'wrong' } },
    { path: '/games/ringo/<1>/leave', body: BLUE },
    hello('one who left', 'ringo', BLUE),
    hello('too old', 'ringo', { protocol: 0 }),
    hello('lost', 'ringo', {}, 'nothing'),
    { path: '/api/matches/nothing' },
    create('chess', {}),
    create('ringo', { numPlayers: 3 }),
    create('ringo', { setupData: { rings: 'many' } }),
    create('ringo', { clock: { kind: 'bank', seconds: -1 } }),
    create('ringo', { bots: { 1: 99 } }),
  ],
};
