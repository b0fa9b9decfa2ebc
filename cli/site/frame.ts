// Builds what runs in a board's frame. It is a build of its own, with the project's React, plugins
// and PostCSS, so that none of those can touch the site's pages.

import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { transformWithOxc, type CSSOptions, type InlineConfig, type Plugin } from 'vite';
import { authorPlugins, bundle, importAsset, jsxFor, rewriting } from '../author/bundle';
import { inFolder, projectOf, type Project } from '../author/project';
import { ownModule } from '../dist';
import type { FoundBoard } from './board';
import type { Site, SiteGame } from './read';

const json = JSON.stringify;

/** Plugins for a whole app, for a linter, or for what this build does itself. */
const LEFT_OUT =
  /^vite:(p?react|legacy)|preact|prefresh|react-(router|refresh)|tanstack|remix|svelte|cloudflare|pwa|checker|lint|tsconfig-paths/;

/** The hooks by which a plugin turns files into modules. With its others it serves, or writes files. */
const KEPT = ['name', 'enforce', 'apply', 'configResolved', 'resolveId', 'load', 'transform'];

async function flatten(option: unknown): Promise<Plugin[]> {
  const plugin = (await option) as Plugin | Plugin[] | undefined;
  if (Array.isArray(plugin)) return (await Promise.all(plugin.map(flatten))).flat();
  return plugin ? [plugin] : [];
}

/** One entry of the config may be several plugins that need each other, so they stay or go together. */
async function pluginsOf({ vite }: Project): Promise<Plugin[]> {
  const groups = await Promise.all((vite.plugins ?? []).map(flatten));
  return groups
    .filter((group) => group.some((plugin) => plugin.resolveId ?? plugin.load ?? plugin.transform))
    .filter((group) => !group.some(({ name }) => LEFT_OUT.test(name)))
    .flat()
    .map(
      (plugin) =>
        Object.fromEntries(Object.entries(plugin).filter(([key]) => KEPT.includes(key))) as Plugin,
    );
}

/** create-react-app runs Tailwind if it has a config, and reads no PostCSS config. */
function cssOf({ root, vite }: Project): CSSOptions {
  const has = (pattern: string): boolean => globSync(pattern, { cwd: root, dot: true }).length > 0;
  if (has('{postcss.config.*,.postcssrc*}') || !has('tailwind.config.*') || vite.plugins)
    return { ...vite.css };
  return { postcss: { plugins: [createRequire(join(root, 'package.json'))('tailwindcss')] } };
}

/** In create-react-app, `require` gives a picture's address. */
const webpackPictures = rewriting('webpack-pictures', /\brequire\(/, (code) => {
  const call =
    /\brequire\((["'`]\.[^\n]*?\.(?:png|jpe?g|gif|webp|svg|mp3|wav|ogg)["'`])\)(\.default)?/g;
  return code.replace(call, (_, path: string) => importAsset(path));
});

/** There an SVG is also a component. */
const svgComponents: Plugin = {
  name: 'tavolo:svg-components',
  transform: {
    filter: { id: /\.svg$/, code: /^export default/ },
    handler(code, id) {
      const [, tag = '', __html = ''] =
        /<svg([^>]*)>(?:([^]*)<\/svg>)?/.exec(readFileSync(id, 'utf8')) ?? [];
      const attributes = [...tag.matchAll(/([\w:-]+)=["'](.*?)["']/g)].filter(
        ([, name]) => name !== 'style',
      );
      const props = {
        ...Object.fromEntries(attributes.map((match) => match.slice(1))),
        dangerouslySetInnerHTML: { __html },
      };
      return `${code}\nimport { createElement } from 'react';
        export const ReactComponent = (props) => createElement('svg', { ...${json(props)}, ...props });`;
    },
  },
};

/** The frame's script, or the one that draws the board as HTML for a prerendered page. */
type Entry = 'frame' | 'still';

/** Both entries, and the module with the author's code and style sheets. */
function entries(board: FoundBoard, root: string, entry: Entry): Plugin {
  const { file, exportName, react, styles, wrapper } = board;
  const pathOf = (name: string): string => join(root, `tavolo-${name}.mjs`);
  const [main, still, parts, found] = ['frame', 'still', 'board', 'wrapper'].map(pathOf);
  const isOld = react !== undefined && !existsSync(join(react, '../react-dom/client.js'));
  const isRemote = (style: string): boolean => style.startsWith('https:');
  const from = typeof wrapper === 'string' ? { file: found, exportName: 'default' } : wrapper;
  const code: Record<string, string> = {
    [main]: `import * as React from 'react';
      import * as dom from 'react-dom';
      ${isOld ? 'const createRoot = (at) => ({ render: (node) => dom.render(node, at) });' : "import { createRoot } from 'react-dom/client';"}
      import { offerBoard } from ${ownModule('client/author/frame/board.ts')};
      offerBoard({ ...React, flushSync: dom.flushSync, createRoot }, ${json(styles.filter(isRemote))}, () => import(${json(parts)}));`,
    [still]: `import { createElement } from 'react';
      import { renderToStaticMarkup } from 'react-dom/server';
      import { boardMaker } from ${ownModule('client/author/frame/board.ts')};
      import * as parts from ${json(parts)};
      export default (props) => renderToStaticMarkup(boardMaker(createElement, parts)(props));`,
    [parts]: `${styles.map((style) => (isRemote(style) ? '' : `import ${json(style)};`)).join('')}
      ${from ? `export { ${json(from.exportName)} as Wrapper } from ${json(from.file)};` : ''}
      export { ${json(exportName)} as Board } from ${json(file)};`,
    [found]: typeof wrapper === 'string' ? wrapper : '',
  };
  return {
    name: 'tavolo:frame-entries',
    enforce: 'pre',
    options: (options) => ({ ...options, input: pathOf(entry) }),
    resolveId: (id) => (id in code ? id : undefined),
    load: (id) =>
      id in code ? transformWithOxc(code[id], id, { lang: 'tsx', jsx: jsxFor(react) }) : undefined,
  };
}

/** The frame's files, its script first. `overrides` has what the frame shares with the site's pages. */
export async function buildFrame(
  site: Site,
  { parts, board }: SiteGame,
  entry: Entry,
  overrides: InlineConfig,
) {
  const project = await projectOf(board!.file);
  const { root, vite, aliases, define } = project;
  const config: InlineConfig = {
    root,
    define,
    css: cssOf(project),
    publicDir: site.public ?? false,
    assetsInclude: vite.assetsInclude,
    oxc: { jsx: jsxFor(board!.react) },
    resolve: { alias: aliases, dedupe: vite.resolve?.dedupe },
    plugins: [
      entries(board!, root, entry),
      await pluginsOf(project),
      authorPlugins(parts.game.file, board!.react),
      webpackPictures,
      svgComponents,
    ],
    build: {
      write: false,
      modulePreload: { polyfill: false },
      rolldownOptions: { output: { entryFileNames: 'assets/[hash].js' } },
    },
  };
  return inFolder(root, () => bundle(config, overrides));
}
