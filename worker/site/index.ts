// A site's Worker: a host with the extensions for devices, push and clubs, behind the site's pages.

import { Hono, type Context } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { TRANSFERS_PATH } from '../../protocol/transfer';
import { createHost, type Host, type HostOptions } from '../host';
import { clubsFor } from './club/extension';
import { ClubObject, type ClubEnv } from './club/object';
import { devices } from './device/extension';
import { DeviceObject, type DeviceEnv } from './device/object';
import { matchPage, type PageEnv } from './match-page';
import { detectLanguage } from './preview';
import { TransfersObject } from './transfer/object';
import { transferRoutes, type TransferEnv } from './transfer/routes';

export type SiteEnv = ClubEnv & PageEnv & TransferEnv;

export interface SiteOptions<Env extends SiteEnv = SiteEnv> extends HostOptions<Env> {
  /** What link previews call the site. */
  name: string;
  /** What people call each game, by its `name`. By default, that name with a capital. */
  titles?: Record<string, string>;
}

export interface Site extends Omit<Host, 'fetch'> {
  /** Answers every path that has no static file. */
  fetch: (request: Request, env: SiteEnv) => Promise<Response>;
  /** The Durable Object class to bind as `DEVICES`. */
  Device: new (ctx: DurableObjectState, env: DeviceEnv) => DeviceObject;
  /** The Durable Object class to bind as `CLUBS`. */
  Club: new (ctx: DurableObjectState, env: ClubEnv) => ClubObject;
  /** The Durable Object class to bind as `TRANSFERS`. */
  Transfers: typeof TransfersObject;
}

/**
 * Answers with the site's page, or with a 404 if the path names a file. Cloudflare's single-page
 * fallback would give a missing script as HTML, cached for a year.
 */
async function fallback(c: Context<{ Bindings: SiteEnv }>): Promise<Response> {
  const { path, url, raw } = c.req;
  if (path.startsWith('/assets/') || getMimeType(path)) {
    return c.text('Not Found', 404, { 'Cache-Control': 'no-store' });
  }
  return c.env.ASSETS.fetch(new Request(new URL('/', url), raw));
}

export function createSite<Env extends SiteEnv = SiteEnv>(options: SiteOptions<Env>): Site {
  const { name, titles = {}, extensions = [] } = options;
  const clubs = clubsFor(options.games);
  const host = createHost<Env>({ ...options, extensions: [devices, clubs, ...extensions] });
  const titleOf = (game: string) => titles[game] ?? game.charAt(0).toUpperCase() + game.slice(1);

  const app = new Hono<{ Bindings: SiteEnv }>({ strict: false });
  app.get('/m/*', detectLanguage, (c) => matchPage(c, host, { siteName: name, titleOf }));
  app.route(TRANSFERS_PATH, transferRoutes(host));
  const extended = extensions.flatMap(({ routes = {} }) => Object.keys(routes));
  for (const path of ['/games', '/api', '/socket.io', ...extended]) {
    app.all(`${path}/*`, (c) => host.fetch(c.req.raw, c.env));
  }
  app.all('*', fallback);

  return {
    ...host,
    fetch: async (request, env) => app.fetch(request, env),
    Device: class Device extends DeviceObject {
      constructor(ctx: DurableObjectState, env: DeviceEnv) {
        super(ctx, env, titleOf);
      }
    },
    Club: class Club extends ClubObject {
      constructor(ctx: DurableObjectState, env: ClubEnv) {
        super(ctx, env, host, clubs);
      }
    },
    Transfers: TransfersObject,
  };
}
