// The page that every other is made from: index.html under the site's name. Its copy, shell.html,
// is for any address that has no page of its own.

import { html } from 'hono/html';
import type { Plugin, Rolldown } from 'vite';
import type { Part, Site } from './read';

/** Constants by which client/routes.ts leaves out a page that no game uses. An import would not do that. */
export function pagesUsed({ games }: Site): Record<string, boolean> {
  const has = (part: Part): boolean => games.some(({ parts }) => parts[part]);
  return {
    __HAS_RULES__: has('rules') || games.some(({ about }) => about.rules),
    __HAS_REVIEW__: has('review'),
    __HAS_LEARNING__: has('learning'),
    __HAS_PRACTICE__: has('practice'),
  };
}

function escape(text: string): string {
  return (html`${text}` as { toString(): string }).toString();
}

export function pages(site: Site): Plugin {
  const { name, description, origin = '', games } = site;
  const values = { name, description, picture: `${origin}/previews/${games[0].about.name}.png` };
  return {
    name: 'tavolo:pages',
    applyToEnvironment: (environment) => environment.name === 'client',
    // Only Safari 16 lacks `modulepreload`. It still works, and the polyfill costs every first load.
    config: () => ({ define: pagesUsed(site), build: { modulePreload: { polyfill: false } } }),
    transformIndexHtml: (page) =>
      page
        .replace(/>\s+</g, '><')
        .replace(/\{(name|description|picture)\}/g, (_, key: keyof typeof values) =>
          escape(values[key]),
        ),
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const { source } = bundle['index.html'] as Rolldown.OutputAsset;
        this.emitFile({ type: 'asset', fileName: 'shell.html', source });
      },
    },
  };
}
