import { expect, test } from 'vitest';
import { Carrom, Ringo } from '../../games';
import { setLimits } from './support/control';
import { Tally } from './support/games';
import { request } from './support/network';
import { create, join, recordOf, startMatch, tableOf } from './support/people';

async function pageOf(path: string) {
  const response = await request(path);
  const html = await response.text();
  const json = /<script type="application\/json"[^>]*>(.*?)<\/script>/.exec(html)?.[1];
  const links = [...html.matchAll(/<link [^>]*href="([^"]*)"/g)].map(([, href]) => href);
  return { response, html, links, embedded: json && JSON.parse(json) };
}

test.each([Ringo, Carrom])('an invitation to $name holds its match', async (game) => {
  const match = await join(await create(game), '</script><!--$&');
  const { response, html, links, embedded } = await pageOf(`/m/${match.matchID}`);
  expect(embedded).toEqual({ table: await tableOf(match), record: await recordOf(match) });
  expect(links).toEqual([]);
  expect(html).not.toMatch(new RegExp(`<!--|${match.credentials}`));
  expect(response.headers.get('Cache-Control')).toBe('no-store');
});

test('a running match’s page holds its moves', async () => {
  const { match, people } = await startMatch(Ringo);
  await people[0].moveAtRandom(() => 0);
  const { links, embedded } = await pageOf(`/m/${match.matchID}`);
  expect(embedded.record.steps).toHaveLength(2);
  expect(embedded.record).toEqual(await recordOf(match));
  expect(links).toEqual([]);
});

test('a very long record is preloaded and not embedded', async () => {
  const { match, people } = await startMatch(Tally);
  for (let turn = 0; turn < 14; turn++) await people[turn % 2].move('add', 1, 'x'.repeat(15_000));
  const { links, embedded } = await pageOf(`/m/${match.matchID}`);
  expect(Object.keys(embedded)).toEqual(['table']);
  expect(links).toEqual([`/api/matches/${match.matchID}/record`]);
});

test('an address over its rate gets the page, which can say so in its own language', async () => {
  const { matchID } = await create(Ringo);
  await setLimits({ requestsPerMinute: 1 });
  const open = () => request(`/m/${matchID}`, { headers: { 'CF-Connecting-IP': 'eager' } });
  expect(await (await open()).text()).toContain(matchID);
  const refused = await open();
  expect([refused.status, refused.headers.get('Cache-Control')]).toEqual([429, 'no-store']);
  expect(refused.headers.get('Content-Type')).toContain('text/html');
  const html = await refused.text();
  expect(html).toContain('<title>');
  expect(html).not.toContain(matchID);
});

test.each(['.', ').', '/', '%E2%80%A6', '%20come', '%', '%E2%80', 'come', '&fbclid=1', '/.'])(
  'a link followed by %j has the same preview, in the language that it names',
  async (ending) => {
    const { matchID } = await create(Ringo);
    for (const [query, title] of [
      ['', 'A game of Ringo awaits you'],
      ['?lang=it', 'Una partita a Ringo ti aspetta'],
    ]) {
      const { response, html } = await pageOf(`/m/${matchID}${query}${ending}`);
      expect(response.status).toBe(200);
      expect(html).toContain(`<title>${title}</title>`);
      expect(html).toContain(`"og:url" content="https://host.example/m/${matchID}"`);
    }
  },
);
