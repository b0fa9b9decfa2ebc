import { expect, test } from 'vitest';
import { CARDS } from '../../client/games';
import { setupDataOf } from '../../client/games/contract';
import { cleanQuery } from '../../client/pages/local/game-link';
import { cleanPath } from '../../client/ui/paths';
import { findClubLink, findMatchLink, makeClubLink, makeMatchLink } from '../../protocol/links';

const matchID = 'aB3dE6gH9jK2mN5p';
const seat = { playerID: '1', credentials: 'Qq1Ww2Ee3Rr4Tt5Yy6Uu7I' };

/** What gets stuck to a link. */
const ENDINGS = [
  ...String.raw`. ). , ! ? " ' ” > * ** _ … 。 ）、 / %`.split(' '),
  '\u200b',
  '%20see%20you',
  '.%20Come!',
  '。来吧',
  '&fbclid=IwAR1',
];
const AFTER_AN_ID = [...ENDINGS, 'see', '2morrow', '%E2%80', '?fbclid=IwAR1'];

const opened = (link: string) => new URL(`https://tavolo.example${link}`);

test.each(AFTER_AN_ID)('a match link followed by %j is found', (ending) => {
  for (const link of [{ matchID }, { matchID, language: 'it' }, { matchID, seat }]) {
    const { href, pathname } = opened(makeMatchLink(link) + ending);
    expect(findMatchLink(href)).toEqual(link);
    expect(findMatchLink(`Play? (https://x.example${makeMatchLink(link)}${ending} ok`)).toEqual(
      link,
    );
    expect(cleanPath(pathname)).toBe(`/m/${matchID}`);
  }
});

test.for(['aB3dE6gH9jK', '-B3dE_gH9j-', crypto.randomUUID()])('the imported %s has links', (id) => {
  const link = { matchID: id, seat: { playerID: '1', credentials: 'Qq1_w2Ee3Rr4Tt5Yy6Uu-' } };
  expect(findMatchLink(`${makeMatchLink(link)}.`)).toEqual(link);
  expect(cleanPath(`/m/${id}).`)).toBe(`/m/${id}`);
});

test('a link is found despite a break inside it, and one that is cut short is not', () => {
  expect(findMatchLink('x.example/m/aB3dE6gH\u200b9jK2mN5p')).toEqual({ matchID });
  expect(findMatchLink('x.example/m/aB3dE6gH9jK2mN5 p')).toBeUndefined();
});

test.each(ENDINGS)('other pages and positions open when followed by %j', async (ending) => {
  for (const path of ['/', '/open', '/rules/ringo', '/play/carrom']) {
    expect(cleanPath(opened(path + ending).pathname)).toBe(path);
  }
  for (const [game, query] of [
    ['ringo', { mode: 'bot', seat: '0,1', level: '3' }],
    ['ringo', { position: '.AAAAAAA/......../......../......../.D.D.D.D 0 a' }],
    ['carrom', { position: 'w-120.5_88b40_300*pending' }],
    ['carrom', { position: 'q0_0 w-120.5_88 b40_300' }],
  ] as const) {
    const view = await CARDS.find(({ name }) => name === game)!.load();
    const { searchParams } = opened(`/?${new URLSearchParams(query)}${ending}`);
    expect(cleanQuery(view, Object.fromEntries(searchParams))).toEqual(query);
  }
});

test('a mistake in a link is left for the page to name', async () => {
  for (const path of ['/opening', '/nowhere.', '/rules/ringo2']) expect(cleanPath(path)).toBe(path);
  const view = await CARDS.find(({ name }) => name === 'carrom')!.load();
  for (const position of ['w90_88b40_300*pendign', 'q0_0 w90_88 b40_300 x1_2']) {
    const query = { position, level: '2.5' };
    expect(cleanQuery(view, query)).toEqual(query);
  }
});

test('a card that says nothing of setupData gives a match the options that it shows', () => {
  const options = () => [{ field: 'far', label: 'Far', choices: [{ value: 5 }, { value: 2 }] }];
  expect(setupDataOf({ options, baseSetup: { laps: 3 } }, {})).toEqual({ laps: 3, far: 5 });
  expect(setupDataOf({ options }, { far: 2 })).toEqual({ far: 2 });
  expect(setupDataOf({ options: () => [] }, {})).toBeUndefined();
});

test.each(AFTER_AN_ID)('a club link followed by %j is found', (ending) => {
  for (const link of [{ clubID: matchID }, { clubID: matchID, key: seat.credentials }]) {
    const url = opened(makeClubLink(link) + ending);
    expect(findClubLink(url.href)).toEqual(link);
    expect(cleanPath(url.pathname)).toBe(`/c/${matchID}`);
  }
});
