// The pages that are not static files. Each comes rendered, with its link's preview, and names every
// file that it needs. So it shows after one round trip, and works after two.

import type { Context } from 'hono';
import { CLUBS_PATH, type Club, type Member, type MemberID } from '../../protocol/club/club';
import { findClubLink, findMatchLink } from '../../protocol/links';
import { allowInline, type Fetched, type RenderedPage } from '../../protocol/prerender';
import { EMBEDDED_MATCH_ID, type EmbeddedMatch, type MatchRecord } from '../../protocol/record';
import type { Table } from '../../protocol/table';
import type { Host, HostEnv } from '../host';
import {
  addPreview,
  clubPreview,
  matchPreview,
  pagePreview,
  type Names,
  type Preview,
} from './preview';
import { renderNear, type RendererEnv } from './renderer';

export interface PageEnv extends HostEnv, RendererEnv {
  ASSETS: Fetcher;
}

/** In characters. A longer record would hold up the first paint, so the page's script fetches it. */
const MAX_EMBEDDED_RECORD = 200_000;

const POLICY = 'Content-Security-Policy';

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

type Call = Context<{ Bindings: PageEnv }>;

export interface PageSettings extends Names {
  host: Host;
}

interface Content extends Fetched {
  /** By default it is made from the rendered page. */
  preview?: Preview;
}

/** The site's frame. This is a new request, without `If-None-Match`: a 304 would have no page. */
function fetchShell(c: Call): Promise<Response> {
  return c.env.ASSETS.fetch(new URL('/shell', c.req.url));
}

function pageHeaders(shell: Response): Headers {
  const headers = new Headers(shell.headers);
  headers.delete('ETag');
  // With `no-cache`, Back and a restored tab would still show a stored page, and its old table.
  headers.set('Cache-Control', 'no-store');
  headers.append('Vary', 'Accept-Language');
  return headers;
}

/** Without a rendered page, the script fills the frame. */
function render(c: Call, { preview, ...fetched }: Content): Promise<RenderedPage | undefined> {
  const language = c.get('language');
  const isLargeScreen = !/Mobi|Android/.test(c.req.header('User-Agent') ?? '');
  const timeZone = c.req.raw.cf?.timezone as string | undefined;
  const request = { url: c.req.url, language, timeZone, isLargeScreen, ...fetched };
  return renderNear(c.req.raw, c.env, { ...request, title: preview?.title });
}

export async function page(c: Call, site: PageSettings, content: Content = {}): Promise<Response> {
  const [shell, rendered] = await Promise.all([fetchShell(c), render(c, content)]);
  const { isMissing, match, preview = rendered && pagePreview(c, rendered, site) } = content;
  const headers = pageHeaders(shell);
  const policy = headers.get(POLICY);
  if (rendered && policy)
    headers.set(POLICY, await allowInline(policy, 'style-src', rendered.style));
  const rewriter = new HTMLRewriter();
  if (match)
    rewriter.on('head', { element: (tag) => void tag.append(embed(match), { html: true }) });
  if (preview) addPreview(rewriter, c, preview, site);
  const status = isMissing ? 404 : 200;
  return rewriter.transform(new Response(rendered?.html ?? shell.body, { status, headers }));
}

type Ask = (path: string) => Promise<Response>;

async function findMatch(c: Call, ask: Ask, names: Names): Promise<Content> {
  const link = findMatchLink(c.req.url);
  const found = link && (await ask(`/api/matches/${link.matchID}`));
  if (!found?.ok) return { isMissing: !found || found.status === 404 };
  const table = await found.json<Table>();
  const record = await shortRecord(await ask(recordPath(table.matchID)));
  return { match: { table, record }, preview: matchPreview(c, table, names) };
}

type ClubReply = Club & { here: MemberID[]; formerMembers: Member[] };

async function findClub(c: Call, ask: Ask): Promise<Content> {
  const link = findClubLink(c.req.url);
  const found = link && (await ask(`${CLUBS_PATH}/${link.clubID}`));
  if (!found?.ok) return { isMissing: !found || found.status === 404 };
  const { formerMembers, ...club } = await found.json<ClubReply>();
  club.members.push(...formerMembers);
  return { club, preview: clubPreview(c, club) };
}

/**
 * The page of a match or a club. It asks the host as any visitor could, so it holds no secret, and
 * that costs three calls at most. Over its rate an address gets the frame, whose script says so.
 */
export async function sharedPage(c: Call, site: PageSettings): Promise<Response> {
  const refusal = site.host.limit(c.req.raw, c.env);
  if (refusal) {
    const shell = await fetchShell(c);
    const headers = new Headers(refusal.headers);
    for (const [name, value] of pageHeaders(shell)) headers.set(name, value);
    return new Response(shell.body, { status: refusal.status, headers });
  }
  const ask: Ask = (path) => site.host.fetch(new Request(new URL(path, c.req.url)), c.env);
  const find = c.req.path.startsWith('/c/') ? findClub : findMatch;
  const response = await page(c, site, await find(c, ask, site));
  response.headers.set('X-Robots-Tag', 'noindex');
  return response;
}
