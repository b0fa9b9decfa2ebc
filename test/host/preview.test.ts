import { expect, test } from 'vitest';
import { Ringo } from '../../games';
import { rowsOf } from './support/control';
import { request } from './support/network';
import { create, join } from './support/people';

async function tagsOf(path: string, headers = {}) {
  const page = await (await request(path, { headers })).text();
  return [...page.matchAll(/property="og:(\w+)" content="([^"]*)"/g)].map(([, ...tag]) => tag);
}

const titleOf = async (...asking: Parameters<typeof tagsOf>) =>
  (await tagsOf(...asking)).filter(([name]) => name === 'title').map(([, text]) => text);

test('a link previews with its game and who invites, and takes no seat', async () => {
  const match = await join(await create(Ringo), 'Ada');
  const before = await rowsOf(match);
  const path = `/m/${match.matchID}`;
  expect(await titleOf(path)).toEqual(['Ada invites you to play Ringo']);
  expect(Object.fromEntries(await tagsOf(`${path}?debug`))).toMatchObject({
    url: `https://host.example${path}`,
    image: 'https://host.example/previews/ringo.png',
  });
  expect(await rowsOf(match)).toEqual(before);
  await join(match, 'Bob');
  expect(await titleOf(path)).toEqual(['Ringo: Ada vs Bob']);
});

test.each([
  ['', 'it-IT,en;q=0.8', 'Una partita a Ringo ti aspetta'],
  ['?lang=it', 'en', 'Una partita a Ringo ti aspetta'],
  ['?lang=en', 'it', 'A game of Ringo awaits you'],
  ['?lang=constructor', 'de', 'A game of Ringo awaits you'],
])('its language follows "%s" and then %s', async (query, accepted, title) => {
  const { matchID } = await create(Ringo);
  expect(await titleOf(`/m/${matchID}${query}`, { 'Accept-Language': accepted })).toEqual([title]);
});

test('markup in a name is escaped', async () => {
  const { matchID } = await join(await create(Ringo), '"></title><script>$&');
  const page = await (await request(`/m/${matchID}`)).text();
  expect(page).not.toContain('<script>');
  expect(await titleOf(`/m/${matchID}`)).toEqual([
    '&quot;&gt;&lt;/title&gt;&lt;script&gt;$&amp; invites you to play Ringo',
  ]);
});

test.each([
  ['\u202eAda\n', 'Ada', 'Ada'],
  ['Bot (level 3)', '“Bot (level 3)”', '“Bot (level 3)”'],
  ['bot-1', 'bot-1', '“bot-1”'],
  ['שרה', 'שרה', '\u2068שרה\u2069'],
])('the name %j is kept as %j and previewed as %j', async (name, kept, previewed) => {
  const { matchID } = await join(await create(Ringo), name);
  expect((await (await request(`/api/matches/${matchID}`)).json()).seats[0].name).toBe(kept);
  expect(await titleOf(`/m/${matchID}`)).toEqual([`${previewed} invites you to play Ringo`]);
});

test("known and unknown matches both get the site's page, under its security policy", async () => {
  const { matchID } = await create(Ringo);
  for (const [id, status] of [
    [matchID, 200],
    ['unknown', 404],
  ]) {
    const response = await request(`/m/${id}`);
    expect(response.status).toBe(status);
    expect(response.headers.get('Content-Security-Policy')).toBe("default-src 'self'");
    expect(await response.text()).toContain('<div id="app">');
  }
});
