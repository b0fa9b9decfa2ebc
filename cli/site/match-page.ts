import type { Plugin, Rolldown } from 'vite';

const PAGE_MODULE = /\/client\/pages\/online\/OnlinePage\.tsx$/;
const GAME_MODULE = /\/client\/games\/([^/]+)\/view\.tsx?$/;

type Chunk = Rolldown.OutputChunk;

/** The scripts and styles that these chunks need before they can run. */
function filesOf(roots: Chunk[], bundle: Rolldown.OutputBundle): string[] {
  const chunks = new Set(roots);
  // A set's loop also visits what is added during it.
  for (const { imports } of chunks) for (const file of imports) chunks.add(bundle[file] as Chunk);
  return [...chunks].flatMap((chunk) => [
    chunk.fileName,
    ...(chunk.viteMetadata?.importedCss ?? []),
  ]);
}

function preloadTag(file: string): string {
  const kind = file.endsWith('.css') ? 'rel="preload" as="style"' : 'rel="modulepreload"';
  return `<link ${kind} crossorigin href="/${file}">`;
}

/**
 * Builds match.html: index.html with a `<template data-game>` for each game, which preloads all that
 * a match of it needs. The Worker keeps the one for the match's game. See worker/site/match-page.ts.
 */
export function matchPage(): Plugin {
  return {
    name: 'match-page',
    applyToEnvironment: ({ name }) => name === 'client',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const index = (bundle['index.html'] as Rolldown.OutputAsset).source as string;
        const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
        const page = chunks.find(({ moduleIds }) => moduleIds.some((id) => PAGE_MODULE.test(id)));
        if (!page) return this.error(`No chunk holds ${PAGE_MODULE}`);

        const templates = chunks.flatMap((view) =>
          view.moduleIds.flatMap((id) => {
            const game = GAME_MODULE.exec(id)?.[1];
            if (!game) return [];
            const files = filesOf([page, view], bundle).filter((file) => !index.includes(file));
            return `<template data-game="${game}">${files.map(preloadTag).join('')}</template>`;
          }),
        );
        const source = index.replace('</head>', `${templates.join('')}</head>`);
        this.emitFile({ type: 'asset', fileName: 'match.html', source });
      },
    },
  };
}
