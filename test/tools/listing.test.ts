import { expect, test } from 'vitest';
import { listingFaults } from '../../lab/soak/listing';

const expected = [
  { matchID: 'a', names: ['Ann', undefined], bots: ['1'], gameover: { winner: '0' } },
];
const bot = { id: 1, name: 'Bot', isConnected: true };
const entry = { matchID: 'a', players: [{ id: 0, name: 'Ann' }, bot], gameover: { winner: '0' } };

const faultsOf = (matches, tables?) => listingFaults(expected, { matches, tables: tables ?? [] });

test('a listing that is right has no faults', () => {
  expect(faultsOf([entry])).toEqual([]);
});

test.for([
  ['is missing', []],
  ['nobody listed it', [entry, { ...entry, matchID: 'b' }]],
  ['the result none', [{ ...entry, gameover: undefined }]],
  ['lists Bob in seat 0', [{ ...entry, players: [{ id: 0, name: 'Bob' }, bot] }]],
  ['as connected', [{ ...entry, players: [{ id: 0, name: 'Ann', isConnected: true }, bot] }]],
])('the soak notices: %s', ([fault, matches]) => {
  expect(faultsOf(matches)).toEqual([expect.stringContaining(fault as string)]);
});

test('the soak notices a table that is left open', () => {
  expect(faultsOf([entry], [{ matchID: 'a' }])).toEqual(['a is still an open table']);
});
