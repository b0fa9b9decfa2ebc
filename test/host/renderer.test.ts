import { expect, test } from 'vitest';
import { renderNear } from '../../worker/site/renderer';

const page = { url: 'https://site.test/play/ringo', language: 'en' };
const visit = new Request(page.url);
const withRenderer = (render) => ({ RENDERERS: { getByName: () => ({ render }) } });

test('a page is left to its script if its renderer is stopped, and is not asked for again', async () => {
  let calls = 0;
  const stopped = withRenderer(async () => {
    calls++;
    throw Object.assign(new Error('Exceeded its CPU time'), { retryable: true, overloaded: true });
  });
  expect(await renderNear(visit, stopped, page)).toBeUndefined();
  expect(calls).toBe(1);

  const working = withRenderer(async ({ url }) => ({ html: url }));
  expect(await renderNear(visit, working, page)).toEqual({ html: page.url });
});
