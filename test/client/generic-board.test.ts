import type { Ctx, Game } from 'boardgame.io';
import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { genericBoard } from '../../client/generic-board';
import { listPlays, parseArguments, writeArguments } from '../../client/generic-board/plays';
import { StateTree } from '../../client/generic-board/StateTree';

const ctx = { currentPlayer: '0', phase: null, activePlayers: null } as unknown as Ctx;

function draw(game: Game, props = {}) {
  const common = { G: {}, ctx, moves: {}, playerID: '0', isActive: true };
  return render(h(genericBoard(game), { ...common, ...props }));
}

test.for([[[]], [[1, 'a, b\n[', null]], [[{ to: [1, 2], 'a b': {} }, []]], [['it’s “so”']]])(
  'the arguments %j are read as they are written',
  ([args]) => expect(parseArguments(writeArguments(args))).toEqual(args),
);

test('arguments are literals, with the quotes that a phone types', () => {
  expect(parseArguments('“red”, {x: 1},')).toEqual(['red', { x: 1 }]);
  expect(parseArguments('alert(1)')).toBeUndefined();
});

test('every shape that ai.enumerate may list is a play', () => {
  const enumerate = () => [
    { move: 'a' },
    { event: 'endTurn', args: [1] },
    { type: 'MAKE_MOVE', payload: { type: 'b', args: 2 } },
  ];
  expect(listPlays({ ai: { enumerate } } as Game, { G: {}, ctx }, '0')).toEqual({
    value: [
      { type: 'move', name: 'a', args: [] },
      { type: 'event', name: 'endTurn', args: [1] },
      { type: 'move', name: 'b', args: [2] },
    ],
  });
});

test('the board offers only the moves of the seat’s stage, and none out of turn', () => {
  const game = { moves: { lead() {} }, turn: { stages: { reply: { moves: { answer() {} } } } } };
  const forms = (props: object) => draw(game, props).match(/(?<=<form[^>]*label=")\w+/g);
  expect(forms({})).toEqual(['lead']);
  expect(forms({ ctx: { ...ctx, activePlayers: { 0: 'reply' } } })).toEqual(['answer']);
  expect(forms({ isActive: false })).toBeNull();
});

test('thousands of listed moves make a few buttons, and a list that throws leaves the field', () => {
  const moves = { put() {} };
  const many = Array.from({ length: 5000 }, (_, cell) => ({ move: 'put', args: [cell] }));
  const html = draw({ moves, ai: { enumerate: () => many } });
  expect(html.match(/aria-label="put\(/g)).toHaveLength(24);
  expect(html).toContain('4976 more');
  const failed = draw({ moves, ai: { enumerate: (G) => G.deck.cards } });
  expect(failed).toMatch(/Arguments of put.*could not be listed\. TypeError/);
});

test.for([
  [{ a: 1, b: 2 }, { a: 1, b: 3 }, 'a 1 b «3» ~2~'],
  [{ row: [0, 0, 0] }, { row: [0, 1, 0] }, 'row [0, «1», 0]'],
  [{ hand: [4, 5, 6] }, { hand: [4, 6] }, 'hand [4, ~5~, 6]'],
  [{ hand: [4] }, { hand: [9, 4] }, 'hand [«9», 4]'],
  [{ deck: Array(20).fill(null) }, { deck: Array(19).fill(null) }, 'deck [null × «19»]'],
  [{ all: [{ a: 1 }, { a: 2 }] }, { all: [{ a: 2 }] }, 'all [1] ~0: {a: 1}~ 0 {a: 2}'],
  [{ gone: true }, {}, '~gone: true~'],
  [{ a: { b: { c: { d: 1 } } } }, { a: { b: { c: { d: 2 } } } }, 'a {1} b {1} c {1} d «2» ~1~'],
] as const)('the tree marks the change from %j to %j', ([before, value, expected]) => {
  const text = render(h(StateTree, { value, before }))
    .replace(/<mark[^>]*>(.*?)<\/mark>/g, '«$1»')
    .replace(/<\/?del[^>]*>/g, '~')
    .replace(/<li>/g, ' ')
    .replace(/<[^>]*>/g, '');
  expect(text.replace(/ +/g, ' ').trim()).toBe(expected);
});
