/**
 * Renders a page as HTML, from the components that run in the browser. The build runs this for the
 * static pages, and the Worker for the others: see cli/site/prerender.ts.
 *
 * The address and the language are globals. That is safe because a render waits for nothing outside
 * this bundle, so each one ends before another request's begins.
 */
import type { FunctionComponent } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { BOOT_SCRIPT, FIRST_STYLES, STILL_SCRIPT, STYLES, TEMPLATE } from 'virtual:tavolo-client';
import type { PageRequest, RenderedPage } from '../../protocol/prerender';
import { App } from '../App';
import { CARDS, findCard } from '../games';
import { loadPage } from '../routes';
import { calendar } from '../storage/daily';
import { Button } from '../ui/Button';
import { chooseLanguage, LANGUAGES, type Language } from '../ui/language';
import { LoadingPage } from '../ui/Page';
import { cleanPath } from '../ui/paths';
import { text } from '../ui/text';
import { document, location, neededFiles, setLargeScreen } from './browser';

/** boot.ts shows this if the site's script does not arrive. */
function failureNotice(): string {
  return renderToString(
    <p class="script-failed card" role="alert" hidden>
      <span class="grow">
        {text().notLoaded}. {text().notLoadedWhy}
      </span>
      <Button look="primary" label={text().reload} />
    </p>,
  );
}

/** Text and attributes have their quotes escaped, so this finds only real attributes. */
function toHtml(First: FunctionComponent): string {
  const page = renderToString(<App First={First} />);
  return page.replaceAll(' style="', ' data-style="') + failureNotice();
}

/** An author's component may need a real browser. The page then waits for one. */
async function renderBody(request: PageRequest): Promise<string> {
  const { url, language, timeZone, isLargeScreen = false, ...fetched } = request;
  location.href = url;
  location.pathname = cleanPath(
    location.pathname,
    CARDS.map(({ name }) => encodeURIComponent(name)),
  );
  document.title = '';
  calendar.timeZone = timeZone;
  chooseLanguage(language as Language);
  setLargeScreen(isLargeScreen);
  neededFiles.clear();
  try {
    return toHtml(await loadPage(location.pathname, fetched));
  } catch (error) {
    console.warn(
      `${location.pathname.split('/')[1] || 'The home page'} was not prerendered. ${String(error)}`,
    );
    return renderFrame(fetched.title);
  }
}

function renderFrame(heading?: string): string {
  return `<div>${renderToString(<LoadingPage heading={heading} />)}</div>${failureNotice()}`;
}

/** Vite fetches no style sheet that the page has a link to, and the browser none that is disabled. */
function tagOf(file: string): string {
  if (file in STYLES) return `<link rel="stylesheet" disabled href="/${file}">`;
  if (file.endsWith('.js')) return `<link rel="modulepreload" crossorigin href="/${file}">`;
  return `<link rel="prefetch" href="/${file}">`;
}

/** The page holds its styles, so that it shows after one round trip, and names all its scripts. */
function wrap(body: string, language: string, moreHead = ''): Pick<RenderedPage, 'html' | 'style'> {
  const files = [...new Set([...FIRST_STYLES, ...neededFiles])];
  const style = files.map((file) => STYLES[file] ?? '').join('');
  const scripts = body.includes(' data-still="') ? [BOOT_SCRIPT, STILL_SCRIPT] : [BOOT_SCRIPT];
  const inline = scripts.map((script) => `<script>${script}</script>`).join('');
  const head = `${files.map(tagOf).join('')}${inline}<style>${style}</style>`;
  const html = TEMPLATE.replace('lang="en"', `lang="${language}"`)
    .replace(/<link rel="stylesheet"[^>]*>/g, '')
    .replace('</head>', () => `${head}${moreHead}</head>`)
    .replace('<body>', () => `<body>${body}`);
  return { html, style };
}

export async function renderPage(request: PageRequest): Promise<RenderedPage> {
  const body = await renderBody(request);
  const card = findCard(decodeURIComponent(location.pathname.split('/')[2] ?? ''));
  const about = { title: document.title, gameName: card?.name, description: card?.blurb() };
  return { ...wrap(body, request.language), ...about };
}

/** A page in every language, of which boot.ts shows one. Without a `path`, it is only the frame. */
export async function renderStaticPage(
  path?: string,
): Promise<Pick<RenderedPage, 'html' | 'style'>> {
  const bodies: string[] = [];
  for (const language of LANGUAGES) {
    chooseLanguage(language);
    bodies.push(path ? await renderBody({ url: location.origin + path, language }) : renderFrame());
  }
  const [first, ...others] = bodies;
  const templates = others.map(
    (body, index) => `<template lang="${LANGUAGES[index + 1]}">${body}</template>`,
  );
  return wrap(first, LANGUAGES[0], templates.join(''));
}
