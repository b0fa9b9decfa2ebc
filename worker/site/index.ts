import { Hono } from 'hono';
import type { Host, HostEnv } from '../host';
import { deviceRoutes } from './device/routes';
import { fallback } from './fallback';
import { matchPage } from './match-page';
import { detectLanguage } from './preview';

export interface SiteEnv extends HostEnv {
  ASSETS: Fetcher;
}

/**
 * Serves a match's page with its link preview, the host's routes, and any path that has no file.
 */
export function createSite(host: Host): Hono<{ Bindings: SiteEnv }> {
  const site = new Hono<{ Bindings: SiteEnv }>({ strict: false });

  site.use('/api/device/*', async (c, next) => host.limit(c.req.raw, c.env) ?? next());
  site.get('/m/*', detectLanguage, (c) => matchPage(c, host));
  site.route('/api/device', deviceRoutes);
  for (const path of ['/games/*', '/api/*', '/socket.io/*'])
    site.all(path, (c) => host.fetch(c.req.raw, c.env));
  site.all('*', (c) => fallback(c, c.env.ASSETS));
  return site;
}
