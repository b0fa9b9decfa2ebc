// A match's page. It comes with its table and names every file that it needs, so that a first visit
// takes two round trips: the page, and then all the rest at once.

import type { Context } from 'hono';
import { findMatchLink } from '../../protocol/links';
import { EMBEDDED_MATCH_ID, type EmbeddedMatch, type MatchRecord } from '../../protocol/record';
import type { Table } from '../../protocol/table';
import type { Host, HostEnv } from '../host';
import { addPreview, type Names } from './preview';

export interface PageEnv extends HostEnv {
  ASSETS: Fetcher;
}

/** In characters. A game's first position, with its options, takes a few thousand. */
const MAX_EMBEDDED_RECORD = 32_000;

function recordPath(matchID: string): string {
  return `/api/matches/${matchID}/record`;
}

async function shortRecord(response: Response): Promise<MatchRecord | undefined> {
  const json = await response.text();
  const usable = response.ok && json.length <= MAX_EMBEDDED_RECORD;
  return usable ? (JSON.parse(json) as MatchRecord) : undefined;
}

/** The match as data, which the security policy allows, and a preload for a record that is not in it. */
function embed(match: EmbeddedMatch): string {
  // With no `<` in it, nothing in a name can end the element.
  const json = JSON.stringify(match).replaceAll('<', '\\u003c');
  const data = `<script type="application/json" id="${EMBEDDED_MATCH_ID}">${json}</script>`;
  if (match.record) return data;
  return `${data}<link rel="preload" as="fetch" crossorigin href="${recordPath(match.table.matchID)}">`;
}

function pageHeaders(asset: Response): Headers {
  const headers = new Headers(asset.headers);
  headers.delete('ETag');
  // With `no-cache`, Back and a restored tab would still show a stored page, and its old table.
  headers.set('Cache-Control', 'no-store');
  headers.set('X-Robots-Tag', 'noindex');
  headers.append('Vary', 'Accept-Language');
  return headers;
}

/** The page without a match, under a refusal's status. Its script asks again, and says why not. */
async function refusedPage(
  c: Context<{ Bindings: PageEnv }>,
  refusal: Response,
): Promise<Response> {
  const asset = await c.env.ASSETS.fetch(new URL('/match', c.req.url));
  const headers = new Headers(refusal.headers);
  for (const [name, value] of pageHeaders(asset)) headers.set(name, value);
  return new Response(asset.body, { status: refusal.status, headers });
}

/** Asks the host as any visitor could, so the page holds no secret. It costs two calls at most. */
export async function matchPage(
  c: Context<{ Bindings: PageEnv }>,
  host: Host,
  names: Names,
): Promise<Response> {
  const refusal = host.limit(c.req.raw, c.env);
  if (refusal) return refusedPage(c, refusal);

  const ask = (path: string) => host.fetch(new Request(new URL(path, c.req.url)), c.env);
  const link = findMatchLink(c.req.url);
  // A new request, without `If-None-Match`: a 304 would have no page to add to.
  const [asset, found] = await Promise.all([
    c.env.ASSETS.fetch(new URL('/match', c.req.url)),
    link && ask(`/api/matches/${link.matchID}`),
  ]);
  const status = !found || found.status === 404 ? 404 : 200;
  const page = new Response(asset.body, { status, headers: pageHeaders(asset) });
  if (!found?.ok) return page;

  const table = await found.json<Table>();
  const unplayed = table.moved.length === 0;
  const record = unplayed ? await shortRecord(await ask(recordPath(table.matchID))) : undefined;
  const rewriter = new HTMLRewriter()
    .on('template[data-game]', {
      element(tag) {
        if (tag.getAttribute('data-game') === table.gameName) tag.removeAndKeepContent();
        else tag.remove();
      },
    })
    .on('head', { element: (tag) => void tag.append(embed({ table, record }), { html: true }) });
  return addPreview(rewriter, table, c, names).transform(page);
}
