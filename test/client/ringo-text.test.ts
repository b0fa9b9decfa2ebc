import { afterEach, describe, expect, test } from 'vitest';
import { ringoOptions } from '../../client/games/ringo/card';
import { whyNoMove, whyStuck } from '../../client/games/ringo/obstacles';
import { language } from '../../client/ui/language';
import { ringoView } from '../../client/games/ringo/view';
import { findMove, outcomeOf, play, startMatch } from '../../games/ringo/match';
import type { RingoMove } from '../../games/ringo/rules';
import { CHOICES, parseSetup } from '../../games/ringo/setup';

const EMPTY = '......../......../........';
const REPETITION = 'c2-b2 d3-d4 b2-c2 d4-d3 c2-b2 d3-d4 b2-c2 d4-d3';

afterEach(() => {
  language.value = 'en';
});

test('the card offers every choice of every option, the default first', () => {
  const offered = ringoOptions().map(({ field, choices }) => [
    field,
    choices.map(({ value }) => value),
  ]);
  expect(Object.fromEntries(offered)).toEqual(CHOICES);
});

describe.each(['en', 'it'] as const)('in %s', (code) => {
  const errorWith = (texts: { en: string; it: string }) => ({
    error: expect.stringContaining(texts[code]),
  });

  test.each([
    ['nonsense', 'three parts', 'tre parti'],
    [`${EMPTY} 0 a`, 'this one has 3', 'questa ne ha 3'],
    [`.AAA/${EMPTY}/.D...... 0 a`, 'Ring 5 must have 8', 'L’anello 5 deve avere 8'],
    [`.AAA..../${EMPTY}/.X...... 0 a`, 'Ring 1 holds “X”', 'L’anello 1 contiene «X»'],
    [`.AAA..../${EMPTY}/.D...... 7 a`, 'not “7”', 'non «7»'],
    [`.AAA..../${EMPTY}/.D...... 0 w`, 'not “w”', 'non con «w»'],
    [`.AAA..../${EMPTY}/.D...... 2 d`, 'already over', 'già finita'],
  ])('the position %j is refused with its cause', (position, en, it) => {
    language.value = code;
    expect(ringoView.readPosition(position)).toEqual(errorWith({ en, it }));
  });

  test.each([
    ['', 'no move', 'non contiene mosse'],
    ['version: 9\nb5-b4', 'Line 1: the list is in format 9', 'Riga 1: la lista è nel formato 9'],
    ['b5-b4\nhello b1-b2', 'Line 2, move 2: “hello”', 'Riga 2, mossa 2: «hello»'],
    ['b5-b4 b1-', 'cut off', 'si interrompe'],
    ['b5-b4 b1-b2 b4-b5', 'never moves outward', 'non torna mai verso l’esterno'],
    ['1. b5-b4 b1-b2\n3. c5-c4', 'missing before “c5-c4”', 'mosse prima di «c5-c4»'],
    ['legs: 1\nlegs: 2\nb5-b4', 'Line 2: the option “legs”', 'Riga 2: l’opzione «legs»'],
    ['rings: 9\nb5-b4', 'Line 1. The option “rings”', 'Riga 1. L’opzione «rings»'],
  ])('the move list %j is refused with its cause and place', (list, en, it) => {
    language.value = code;
    expect(ringoView.moveList?.read(list)).toEqual(errorWith({ en, it }));
  });
});

test.each([
  ['g1-o', 'c2-c1 d3-d4 g1-o', 'One leg each, and the faster win decides: 1 move against 2.'],
  ['g1-o', 'g1-o', 'One leg each, both won in 1 move.'],
  ['g1-o', REPETITION, 'One leg won and the other drawn: 1½–½.'],
  [REPETITION, REPETITION, 'Both legs were drawn.'],
])('a fair match of %s and then %s is explained', (first, second, explanation) => {
  const position = '......../......../...D..../..A...../......A. 1 a';
  let G = startMatch({
    attackers: 7,
    rings: 5,
    neutralLimit: false,
    neutralLeap: false,
    legs: 2,
    position,
  });
  for (const written of `${first} ${second}`.split(' ')) {
    G = play(G, findMove(G, ...(written.split('-') as [string, string])) as RingoMove);
  }
  expect(ringoView.explain(outcomeOf(G)!, G)).toBe(explanation);
});

describe('a tap that comes to nothing names the rule', () => {
  const boardOf = (toMove: string) => {
    const position = `.......A/AD....AA/......AD/.A.....D/.D.D.... 0 ${toMove}`;
    const { board, options } = startMatch(parseSetup({ position, neutralLimit: true }).value);
    return [board, options] as const;
  };

  test.each([
    ['a', 'b2', 'b4', 'attacker-outward'],
    ['a', 'b2', 'f5', 'attacker-outward'],
    ['a', 'b2', 'b1', 'jump-into-castle'],
    ['a', 'b2', 'd2', 'no-enemy-to-jump'],
    ['a', 'b2', 'c1', 'out-of-reach'],
    ['d', 'h3', 'o', 'defender-in-castle'],
    ['d', 'b4', 'a4', 'jump-over-neutral'],
    ['d', 'b4', 'h4', 'jump-over-neutral'],
    ['d', 'h3', 'h4', 'occupied'],
    ['d', undefined, 'b2', 'enemy-piece'],
  ])('with %s to move, from %s to %s: %s', (toMove, from, to, rule) => {
    expect(whyNoMove(...boardOf(toMove), from, to)).toBe(rule);
  });

  test('a piece with no move has every rule that stops it, once', () => {
    expect(whyStuck(...boardOf('a'), 'h4')).toEqual(['stuck', 'crowded', 'attacker-outward']);
  });
});
