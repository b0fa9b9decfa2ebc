import type { Context } from 'hono';
import { getMimeType } from 'hono/utils/mime';

/**
 * Answers a path that has no static file: with the site's page, or with a 404 if it names a file.
 * Cloudflare's single-page fallback would give a missing script as HTML, cached for a year.
 */
export async function fallback(c: Context, assets: Fetcher): Promise<Response> {
  const { path, url, raw } = c.req;
  if (path.startsWith('/assets/') || getMimeType(path)) {
    return c.text('Not Found', 404, { 'Cache-Control': 'no-store' });
  }
  return assets.fetch(new Request(new URL('/', url), raw));
}
