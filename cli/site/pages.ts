// The site's two pages: index.html under the site's name, and match.html.

import { join } from 'node:path';
import { html } from 'hono/html';
import { normalizePath, type Plugin, type Rolldown } from 'vite';
import { ROOT } from '../dist';
import { idOf } from './modules';
import type { Part, Site, SiteGame } from './read';

const idOfOwn = (path: string): string => normalizePath(join(ROOT, path));

/** The modules that a match's page fetches before it can show this game. */
function modulesOfMatch(game: SiteGame): string[] {
  const { view, board } = game.parts;
  return [
    idOfOwn('client/pages/online/OnlinePage.tsx'),
    `\0${idOf(game, 'loaded')}`,
    ...(view && !board ? [] : [idOfOwn('client/author/StockBoard.tsx')]),
  ];
}

/** Constants by which client/App.tsx leaves out a page that no game uses. An import would not do that. */
function pagesUsed({ games }: Site): Record<string, boolean> {
  const has = (part: Part): boolean => games.some(({ parts }) => parts[part]);
  return {
    __HAS_RULES__: has('rules') || games.some(({ about }) => about.rules),
    __HAS_REVIEW__: has('review'),
    __HAS_LEARNING__: has('learning'),
    __HAS_PRACTICE__: has('practice'),
  };
}

function preloadTag(file: string): string {
  const kind = file.endsWith('.css') ? 'rel="preload" as="style"' : 'rel="modulepreload"';
  return `<link ${kind} crossorigin href="/${file}">`;
}

function escape(text: string): string {
  return (html`${text}` as { toString(): string }).toString();
}

/**
 * match.html is index.html with a `<template data-game>` for each game, which preloads all that a
 * match of it needs. The Worker keeps the one for the match's game: see worker/site/match-page.ts.
 */
export function pages(site: Site): Plugin {
  /** The scripts that each on-demand script needs, as Vite has worked them out for its own preloads. */
  const needs = new Map<string, string[]>();
  const resolveDependencies = (file: string, needed: string[]): string[] => {
    needs.set(file, [...(needs.get(file) ?? []), ...needed]);
    return needed;
  };

  return {
    name: 'tavolo:pages',
    applyToEnvironment: ({ name }) => name === 'client',
    // Only Safari 16 lacks `modulepreload`. It still works, and the polyfill costs every first load.
    config: () => ({
      define: pagesUsed(site),
      build: { modulePreload: { polyfill: false, resolveDependencies } },
    }),
    transformIndexHtml: (page) =>
      page
        .replaceAll('{name}', () => escape(site.name))
        .replace('{description}', () => escape(site.description)),
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const index = (bundle['index.html'] as Rolldown.OutputAsset).source as string;
        const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
        const templates = site.games.map((game) => {
          const files = modulesOfMatch(game)
            .map((id) => chunks.find(({ moduleIds }) => moduleIds.includes(id))!.fileName)
            .flatMap((file) => [file, ...(needs.get(file) ?? [])])
            .flatMap((file) => [file, ...(bundle[file].viteMetadata?.importedCss ?? [])]);
          const tags = [...new Set(files)].filter((file) => !index.includes(file)).map(preloadTag);
          return `<template data-game="${game.about.name}">${tags.join('')}</template>`;
        });
        const source = index.replace('</head>', `${templates.join('')}</head>`);
        this.emitFile({ type: 'asset', fileName: 'match.html', source });
      },
    },
  };
}
