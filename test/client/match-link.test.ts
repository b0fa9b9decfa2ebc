import { expect, test } from 'vitest';
import { pastedMatchPath, splitAtLinks } from '../../client/ui/match-link';

const PATH = '/m/AbCdEfGh12345678';
const SEAT = '#seat=1&key=Key123';

test.each([
  [`https://play.example${PATH}`, PATH],
  [`Play me: (https://Play.Example${PATH}), now!`, PATH],
  [`play.example${PATH}.`, PATH],
  [`“https://play.example${PATH}${SEAT}”.`, PATH + SEAT],
  [`https://play.example${PATH}/?utm_source=chat${SEAT}`, PATH + SEAT],
  [`https://other.example${PATH}${SEAT} or https://play.example${PATH}`, PATH],
  [`https://other.example${PATH}${SEAT}`, undefined],
  [`https://display.example${PATH}${SEAT}`, undefined],
  [`https://play.example${PATH.slice(0, -1)}`, undefined],
  [`play.example${PATH}${SEAT}4567890123456789thanks`, `${PATH}${SEAT}4567890123456789`],
  ['', undefined],
])('in %j the link is %s', (text, path) => {
  expect(pastedMatchPath(text, 'play.example')).toBe(path);
});

test.each([
  [`come: https://play.example${PATH}!`, [[`https://play.example${PATH}`, PATH]]],
  [`https://play.example${PATH},vieni`, [[`https://play.example${PATH},vieni`, PATH]]],
  [
    '(PLAY.example/play/ringo?level=2).',
    [['PLAY.example/play/ringo?level=2', '/play/ringo?level=2']],
  ],
  [
    'play.example or http://play.example/c/Ab12',
    [
      ['play.example', '/'],
      ['http://play.example/c/Ab12', '/c/Ab12'],
    ],
  ],
  [`https://other.example${PATH}`, []],
  [`https://play.example.other.example${PATH}`, []],
  [`https://play.example@other.example${PATH}`, []],
  [`https://play.example:8080${PATH}`, []],
  [`https://display.example${PATH} playxexample`, []],
  [`https://other.example/?to=https://play.example${PATH}`, []],
  ['https://play.example//other.example https://play.example/\\other.example', []],
  ['javascript:alert(1) <a href="/history">here</a>', []],
])('of the line %s, only links to this site lead anywhere', (line, links) => {
  const parts = splitAtLinks(line, 'play.example');
  expect(parts.map(({ words }) => words).join('')).toBe(line);
  expect(parts.flatMap(({ words, path }) => (path ? [[words, path]] : []))).toEqual(links);
});
