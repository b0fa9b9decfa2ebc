import { Hono } from 'hono';
import type { Table } from '../../protocol/table';
import type { Host, HostEnv } from '../host';
import { deviceRoutes } from './device/routes';
import { detectLanguage, withPreview } from './preview';

export interface SiteEnv extends HostEnv {
  ASSETS: Fetcher;
}

/**
 * Serves a match's page with its link preview, the host's routes, and static files for the rest.
 */
export function createSite(host: Host): Hono<{ Bindings: SiteEnv }> {
  const site = new Hono<{ Bindings: SiteEnv }>({ strict: false });

  site.get('/m/:id', detectLanguage, async (c) => {
    const tableUrl = new URL(`/api/matches/${encodeURIComponent(c.req.param('id'))}`, c.req.url);
    // A new request, without `If-None-Match`: a 304 would have no page to add the preview to.
    const [asset, table] = await Promise.all([
      c.env.ASSETS.fetch(new URL('/', c.req.url)),
      host.fetch(new Request(tableUrl), c.env),
    ]);
    const headers = new Headers(asset.headers);
    headers.delete('ETag');
    headers.set('Cache-Control', 'no-cache');
    headers.set('X-Robots-Tag', 'noindex');
    headers.append('Vary', 'Accept-Language');
    const page = new Response(asset.body, { status: table.status === 404 ? 404 : 200, headers });
    return table.ok ? withPreview(page, await table.json<Table>(), c) : page;
  });

  site.route('/api/device', deviceRoutes);
  for (const path of ['/games/*', '/api/*']) site.all(path, (c) => host.fetch(c.req.raw, c.env));
  site.all('*', (c) => c.env.ASSETS.fetch(c.req.raw));
  return site;
}
