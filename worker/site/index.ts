// A site's Worker: a host with the extensions for devices, push and clubs, behind the site's pages.

import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import type { RenderPage } from '../../protocol/prerender';
import { TRANSFERS_PATH } from '../../protocol/transfer';
import { createHost, type Host, type HostOptions } from '../host';
import { clubsFor } from './club/extension';
import { ClubObject, type ClubEnv } from './club/object';
import { devices } from './device/extension';
import { DeviceObject, type DeviceEnv } from './device/object';
import { page, sharedPage, type PageEnv } from './pages';
import { detectLanguage } from './preview';
import { rendererClassOf, type RendererClass } from './renderer';
import { TransfersObject } from './transfer/object';
import { transferRoutes, type TransferEnv } from './transfer/routes';

export type SiteEnv = ClubEnv & PageEnv & TransferEnv;

export interface SiteOptions<Env extends SiteEnv = SiteEnv> extends HostOptions<Env> {
  /** What link previews call the site. */
  name: string;
  /** What people call each game, by its `name`. By default, that name with a capital. */
  titles?: Record<string, string>;
  /** Without it, a page is only the site's frame until its script has run. */
  renderPage?: RenderPage;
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
  /** The Durable Object class to bind as `RENDERERS`. */
  Renderer: RendererClass;
}

/** Cloudflare's single-page fallback would give a missing script as HTML, cached for a year. */
function isFile(path: string): boolean {
  return path.startsWith('/assets/') || getMimeType(path) !== undefined;
}

export function createSite<Env extends SiteEnv = SiteEnv>(options: SiteOptions<Env>): Site {
  const { name, titles = {}, extensions = [], renderPage } = options;
  const clubs = clubsFor(options.games);
  const host = createHost<Env>({ ...options, extensions: [devices, clubs, ...extensions] });
  const titleOf = (game: string) => titles[game] ?? game.charAt(0).toUpperCase() + game.slice(1);

  const app = new Hono<{ Bindings: SiteEnv }>({ strict: false });
  const pages = { host, siteName: name, firstGame: options.games[0].name!, titleOf };
  app.on('GET', ['/m/*', '/c/*'], detectLanguage, (c) => sharedPage(c, pages));
  app.route(TRANSFERS_PATH, transferRoutes(host));
  const extended = extensions.flatMap(({ routes = {} }) => Object.keys(routes));
  for (const path of ['/games', '/api', '/socket.io', ...extended]) {
    app.all(`${path}/*`, (c) => host.fetch(c.req.raw, c.env));
  }
  // A game's name may end like a file's.
  app.on('GET', ['/play/*', '/rules/*', '/learn/*', '/practice/*'], detectLanguage, (c) =>
    page(c, pages),
  );
  app.get('*', detectLanguage, (c) => (isFile(c.req.path) ? c.notFound() : page(c, pages)));
  app.notFound((c) => c.text('Not Found', 404, { 'Cache-Control': 'no-store' }));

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
    Renderer: rendererClassOf(renderPage),
  };
}
