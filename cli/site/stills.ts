// Gives the prerenderer the authors' boards, each as a function that draws it as HTML.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { InlineConfig, Plugin } from 'vite';
import { ROOT } from '../dist';
import { buildFrame } from './frame';
import type { Site, SiteGame } from './read';

const NAME = 'virtual:tavolo-frame-scripts';

/** In characters. More code would crowd the Worker, and more styles would hold up the first paint. */
const MOST = { code: 1_000_000, css: 100_000 };

/** A board that makes its styles as it runs, as with styled-components, would be drawn without them. */
const MAKES_STYLES = /\.insertRule\(|createElement\(["'`]style/;

const AS_ONE_FUNCTION: InlineConfig['build'] = {
  cssCodeSplit: false,
  rolldownOptions: {
    preserveEntrySignatures: 'strict',
    output: { format: 'iife', name: 'draw', codeSplitting: false },
  },
};

const json = JSON.stringify;

/**
 * A board is loaded afresh for each page, so it carries nothing from one match to another, and one that
 * needs a browser spoils nothing else. Without the `hidden` globals it starts no timer and no request.
 */
async function stillOf(site: Site, game: SiteGame, hidden: string[]): Promise<string> {
  const output = await buildFrame(site, game, 'still', { build: AS_ONE_FUNCTION });
  const [{ code }] = output;
  const sheet = output.find(({ fileName }) => fileName.endsWith('.css'));
  const css = sheet?.type === 'asset' ? Buffer.from(sheet.source).toString() : '';
  if (code.length > MOST.code || css.length > MOST.css || MAKES_STYLES.test(code)) return '';
  const page = readFileSync(join(ROOT, 'client/author/frame/page.html'), 'utf8');
  return `${json(game.about.name)}: (${hidden.join()}) => {
    ${code}
    return { draw, ...${json({ page: page.replace(/\s+/g, ' '), css })} };
  },`;
}

export async function stills(site: Site, hidden: string[]): Promise<Plugin> {
  let found = '';
  for (const game of site.games.filter(({ board }) => board))
    found += await stillOf(site, game, hidden).catch(() => '');
  const code = `export const SCRIPTS = {}, STILLS = { ${found} };`;
  return {
    name: 'tavolo:stills',
    resolveId: (id) => (id === NAME ? `\0${NAME}` : undefined),
    load: (id) => (id === `\0${NAME}` ? code : undefined),
  };
}
