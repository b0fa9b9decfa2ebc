// A built site opens the events that its board calls, and no others.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isOpenEvent } from '../../games/events';
import { loadGame } from '../../cli/author/load';
import { findBoard } from '../../cli/site/board';

const RULES = `export const SIZE = 3;
  export const finish = ({ events }) => events.endPhase();
  export const Go = { name: 'go', moves: { finish, pass: ({ events }) => events.pass() } };`;

async function eventsOf(files, board = 'Board.jsx') {
  const folder = mkdtempSync(join(tmpdir(), 'tavolo-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries({ 'game.jsx': RULES, ...files })) {
    writeFileSync(join(folder, name), text);
  }
  return (await findBoard({ file: join(folder, board) }, await loadGame(join(folder, 'game.jsx'))))
    .events;
}

test.for([
  ['({ events }) => <a onClick={() => events.endTurn()} />', ['endTurn']],
  ['(props) => <a onClick={props.events?.endStage} />', ['endStage']],
  ["({ events }) => <a onClick={events['pass']} />", ['pass']],
  ['({ events: { endTurn } }) => <a onClick={endTurn} />', ['endTurn']],
  [
    '(props) => { const { pass, endTurn: end } = props.events; return [pass, end]; }',
    ['endTurn', 'pass'],
  ],
  ['({ moves }) => <a onClick={moves.pass}>{/* events.endTurn() */}{Go.name}</a>', []],
  ['({ events }) => <a onClick={() => events.endGame()} />', []],
])('the board %s calls %j', async ([code, events]) => {
  const board = `import { Go } from './game'; export default ${String(code)};`;
  expect(await eventsOf({ 'Board.jsx': board })).toEqual(events);
});

test('a board’s other files count, and so does a board in the game’s own file', async () => {
  const button = 'export const End = ({ events }) => <a onClick={() => events.endTurn()} />;';
  const files = { 'End.jsx': button, 'Board.jsx': "export { End as Board } from './End';" };
  expect(await eventsOf(files)).toEqual(['endTurn']);
  const oneFile = { 'game.jsx': `${RULES}\n${button.replace('End', 'Board')}` };
  expect(await eventsOf(oneFile, 'game.jsx')).toEqual(['endTurn']);
});

test.for([
  [{}, [], false],
  [{ table: { plainEvents: ['pass'] } }, [], true],
  [{ table: { plainEvents: ['pass'] } }, [{ next: '0' }], false],
  [{ table: { plainEvents: ['pass'] }, events: { pass: false } }, [], false],
  [{ events: { pass: true } }, [{ next: '0' }], true],
])('in a game with %j, pass with %j is open: %s', ([game, args, isOpen]) => {
  expect(isOpenEvent(game, { name: 'pass', args })).toBe(isOpen);
});
