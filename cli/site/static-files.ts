// The files of a site that are not bundled: pictures, the board's page and headers.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import type { Plugin, ViteDevServer } from 'vite';
import { ROOT } from '../dist';
import { UsageError } from '../usage';
import type { Site } from './read';

/** Contents by path, with `/` between folders and none in front. */
export type Files = Map<string, Uint8Array | string>;

/** The one hash is that of an empty <style>, which the debug panel fills through the CSS object model. */
const SITE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='",
  "img-src 'self'",
  "font-src 'self'",
  "media-src 'self'",
  "connect-src 'self'",
  "manifest-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
];

/**
 * A board may use inline styles, and pictures, fonts and sounds from elsewhere. Its scripts are the
 * site's, and the workers that those make.
 */
const BOARD_POLICY = [
  "default-src 'self' https: data: blob:",
  "script-src 'self' blob: 'wasm-unsafe-eval'",
  "style-src 'self' https: 'unsafe-inline'",
  "object-src 'none'",
  "base-uri 'none'",
  "frame-ancestors 'self'",
];

const HEADERS = `/*
  Content-Security-Policy: ${SITE_POLICY.join('; ')}
  Referrer-Policy: no-referrer
  X-Content-Type-Options: nosniff

/assets/*
  Cache-Control: public, max-age=31536000, immutable

/board-frame
  ! Content-Security-Policy
  Content-Security-Policy: ${BOARD_POLICY.join('; ')}
`;

/** The build's own files, which an author's folder cannot replace. */
const BUILT_FILES = ['index.html', 'shell.html', 'manifest.webmanifest', 'sw.js'];

/** The most that Cloudflare serves as one file. */
const MAX_FILE_BYTES = 25 * 1024 * 1024;

/** Every file under `folder` whose path `isWanted`. */
export function readFolder(
  folder: string,
  isWanted: (path: string) => boolean = () => true,
): Files {
  return new Map(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((path) => path.split(sep).join('/'))
      .filter((path) => isWanted(path) && statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path))]),
  );
}

/** Not a hidden file, such as `.env`. */
function isPublic(path: string): boolean {
  return !/(^|\/)\.(?!well-known\/)/.test(path) && !BUILT_FILES.includes(path);
}

function filesOf(site: Site): Files {
  const files = new Map([
    ...readFolder(join(ROOT, 'client/author/public')),
    ...(site.public ? readFolder(site.public, isPublic) : []),
  ]);
  for (const { about } of site.games) {
    if (about.picture && !files.has(about.picture.slice(1))) {
      throw new UsageError(
        `about.picture is ${about.picture}, but the public folder has no such file.`,
      );
    }
    const path = `previews/${about.name}.png`;
    if (!files.has(path)) files.set(path, files.get('preview.png')!);
  }
  files.delete('preview.png');
  if (site.games.some(({ parts }) => parts.board)) {
    files.set('board-frame.html', readFileSync(join(ROOT, 'client/author/frame/page.html')));
  }
  return files.set('_headers', HEADERS);
}

export function serveFiles({ middlewares }: ViteDevServer, files: Files): void {
  middlewares.use(({ url = '' }, response, next) => {
    const path = [url.slice(1), `${url.slice(1)}.html`].find((each) => files.has(each));
    if (!path) return next();
    response.setHeader('Content-Type', getMimeType(path) ?? 'text/plain').end(files.get(path));
  });
}

export function staticFiles(site: Site): Plugin {
  return {
    name: 'tavolo:static-files',
    applyToEnvironment: ({ name }) => name === 'client',
    configureServer: (server) => serveFiles(server, filesOf(site)),
    generateBundle(_, bundle) {
      const files = filesOf(site);
      for (const [path, file] of Object.entries(bundle)) {
        if (file.type === 'asset') checkSize(file.originalFileNames[0] ?? path, file.source);
      }
      for (const [fileName, source] of files) {
        checkSize(fileName, source);
        this.emitFile({ type: 'asset', fileName, source });
      }
    },
  };
}

function checkSize(path: string, { length }: Uint8Array | string): void {
  if (length > MAX_FILE_BYTES) {
    throw new UsageError(`${path} is over 25 MiB, the most that Cloudflare serves.`);
  }
}
