// The static files of an author's site: pages, scripts, pictures, headers and the service worker.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { html } from 'hono/html';
import type { About } from '../../protocol/about';
import { ROOT } from '../author/bundle';
import { DIST } from '../dist';
import { webManifest } from '../site/manifest';
import { UsageError } from '../usage';
import { bundleBoard, bundlePages, type BrowserBundle, type Files } from './bundles';
import { hashOf } from './folder';
import type { SiteSource } from './swaps';

/** A board may use inline styles, and pictures, fonts and sounds from elsewhere. Its scripts are the site's. */
const BOARD_POLICY = [
  "default-src 'self' https: data: blob:",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' https: 'unsafe-inline'",
  "object-src 'none'",
  "base-uri 'none'",
  "frame-ancestors 'self'",
].join('; ');

/** What the service worker keeps for offline play. The debug panel is kept once it has been opened. */
const OFFLINE = /^(?!assets\/debug-|previews\/|_)/;
const MAX_OFFLINE_FILE_BYTES = 2 * 1024 * 1024;

/** The most that Cloudflare serves as one file. */
const MAX_FILE_BYTES = 25 * 1024 * 1024;

function readSource(path: string): string {
  return readFileSync(join(ROOT, path), 'utf8');
}

/** Every file under `folder`, but for hidden ones such as `.env`. */
function readFolder(folder: string): Files {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`There is no folder ${folder}.`);
  }
  return new Map(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((path) => path.split(sep).join('/'))
      .filter(
        (path) => !/(^|\/)\.(?!well-known\/)/.test(path) && statSync(join(folder, path)).isFile(),
      )
      .map((path) => [path, readFileSync(join(folder, path))]),
  );
}

function entryTags({ script, styles }: BrowserBundle): string {
  const link = styles ? `<link rel="stylesheet" href="${styles}">` : '';
  return `<script type="module" src="${script}"></script>${link}`;
}

function preloadTags(scripts: string[]): string {
  return scripts.map((script) => `<link rel="modulepreload" href="${script}">`).join('');
}

function descriptionOf({ title, blurb }: About): string {
  if (blurb === undefined) return `Play ${title} with a friend by link.`;
  return typeof blurb === 'string' ? blurb : blurb.en;
}

function escape(text: string): string {
  return (html`${text}` as { toString(): string }).toString();
}

/** Tavolo's index.html with the game's name, and match.html, which preloads a match's scripts. */
function sitePages(about: About, pages: BrowserBundle): Files {
  const first = pages.scriptsOf();
  const head = `${entryTags(pages)}${preloadTags(first.slice(1))}<link rel="manifest" href="/manifest.webmanifest">`;
  const index = readSource('index.html')
    .replaceAll('Tavolo', () => escape(about.title))
    .replace(/(?<=name="description"\s+content=")[^"]*/, () => escape(descriptionOf(about)))
    .replace(/<script .*<\/script>/, head);
  const ofMatch = pages
    .scriptsOf('client/pages/online/OnlinePage.tsx', 'client/author/view.tsx', 'games/index.ts')
    .filter((script) => !first.includes(script));
  return new Map([
    ['index.html', index],
    ['match.html', index.replace('</head>', `${preloadTags(ofMatch)}</head>`)],
    ['manifest.webmanifest', JSON.stringify(webManifest(about.title))],
  ]);
}

/** The board's page is named by its contents, so that an open match keeps to its own release. */
function boardFiles(board: BrowserBundle): { address: string; files: Files } {
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Board</title>${entryTags(board)}<body>`;
  const name = `board-${hashOf(page)}`;
  return { address: `/${name}`, files: new Map([...board.files, [`${name}.html`, page]]) };
}

/** The site's own headers, with the board's page allowed in a frame, under a policy of its own. */
function headers(boardPage?: string): string {
  const own = readSource('client/public/_headers');
  if (!boardPage) return own;
  return `${own.replace('frame-ancestors', "frame-src 'self'; frame-ancestors")}
${boardPage}
  ! Content-Security-Policy
  Content-Security-Policy: ${BOARD_POLICY}
  Cache-Control: public, max-age=31536000, immutable
`;
}

function serviceWorker(files: Files): string {
  const entries = [...files]
    .filter(([path, contents]) => OFFLINE.test(path) && contents.length <= MAX_OFFLINE_FILE_BYTES)
    .map(([path, contents]) => ({
      url: path.split('/').map(encodeURIComponent).join('/'),
      revision: path.startsWith('assets/') ? null : hashOf(contents),
    }));
  const script = readFileSync(join(DIST, 'command/service-worker.js'), 'utf8');
  return `self.__WB_MANIFEST=${JSON.stringify(entries)};${script}`;
}

/** `extras` is a folder of the author's. Its files may replace the site's pictures, but not its pages. */
export async function publicFiles(source: SiteSource, extras?: string): Promise<Files> {
  const { about } = source;
  const pictures = new Map([
    ...readFolder(join(ROOT, 'client/author/public')),
    ...(extras === undefined ? [] : readFolder(extras)),
  ]);
  pictures.set(`previews/${about.name}.png`, pictures.get('preview.png')!).delete('preview.png');
  pictures.delete('sw.js');

  const board = source.board && boardFiles(await bundleBoard(source, source.board));
  const pages = await bundlePages(source, board?.address);
  const files: Files = new Map([
    ...pictures,
    ...(board?.files ?? []),
    ...pages.files,
    ...sitePages(about, pages),
    ['_headers', headers(board?.address)],
    ['_redirects', readSource('client/public/_redirects')],
  ]);
  const [tooLarge] = [...files].find(([, { length }]) => length > MAX_FILE_BYTES) ?? [];
  if (tooLarge)
    throw new UsageError(`${tooLarge} is over 25 MiB, the most that Cloudflare serves.`);
  return files.set('sw.js', serviceWorker(files));
}
