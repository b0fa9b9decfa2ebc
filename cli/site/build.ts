// Builds a site into a folder: its pages in public/, and its Worker in worker/.

import { dirname, isAbsolute, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import {
  createBuilder,
  isCSSRequest,
  mergeConfig,
  type InlineConfig,
  type Plugin,
  type Rolldown,
} from 'vite';
import { withSourceErrors } from '../author/bundle';
import { DIST, PUBLIC_FOLDER, ROOT, WORKER_FILE } from '../dist';
import { checkParts } from './check-parts';
import { tavolo } from './plugin';
import { prerender } from './prerender';
import type { Site } from './read';

export interface BuildOptions {
  /** A folder of the caller's own: what its public/ and worker/ hold is removed. */
  outDir: string;
  /** Whether its pages come rendered. The workbench shows none of them, and saves the time. */
  prerenders?: boolean;
  /** Merged into the site's settings. */
  vite?: InlineConfig;
}

function configOf(outDir: string): InlineConfig {
  return {
    configFile: false,
    logLevel: 'silent',
    define: { 'process.env.NODE_ENV': '"production"' },
    // The package declares a later Node than Tavolo does, so it is bundled in advance, not installed.
    resolve: { alias: { '@block65/webcrypto-web-push': join(DIST, 'command/web-push.js') } },
    build: { emptyOutDir: true, outDir: join(outDir, PUBLIC_FOLDER) },
    builder: { sharedConfigBuild: true },
    environments: {
      client: { build: { rolldownOptions: { input: { index: join(ROOT, 'index.html') } } } },
      worker: {
        consumer: 'server',
        keepProcessEnv: false,
        resolve: {
          noExternal: true,
          builtins: [/^cloudflare:/],
          conditions: ['workerd', 'worker', 'module', 'browser', 'production'],
          mainFields: ['browser', 'module'],
        },
        build: {
          outDir: join(outDir, WORKER_FILE, '..'),
          target: 'es2023',
          // By this its logs name the author's lines.
          sourcemap: true,
          rolldownOptions: {
            input: { index: join(ROOT, 'worker/index.ts') },
            platform: 'neutral',
            output: {
              entryFileNames: '[name].js',
              codeSplitting: false,
              comments: false,
            },
          },
        },
      },
    },
  };
}

/** Gives the paths of the files that went into the site, but for installed packages. */
export async function buildSite(
  site: Site,
  { outDir, prerenders, vite = {} }: BuildOptions,
): Promise<string[]> {
  // Vite reads this, whatever its mode is.
  process.env.NODE_ENV = 'production';
  const sources = new Set<string>();
  const noteSources: Plugin = {
    name: 'tavolo:note-sources',
    moduleParsed({ id }) {
      if (!isAbsolute(id) || id.includes('node_modules')) return;
      // What a style sheet imports is no module, but is mostly close by.
      const nearby = isCSSRequest(id)
        ? globSync('{,*/}*.{css,scss,sass,less}', { cwd: dirname(id), absolute: true })
        : [];
      for (const file of [id.split('?')[0], ...nearby]) sources.add(resolve(file));
    },
  };
  const plugins = [tavolo(site, [noteSources]), noteSources];
  const config = {
    ...configOf(resolve(outDir)),
    plugins,
    worker: { plugins: () => [noteSources] },
  };
  const builder = await createBuilder(mergeConfig(config, vite));
  const { client, worker } = builder.environments;
  await withSourceErrors(builder.build(worker));
  const { output } = (await withSourceErrors(builder.build(client))) as Rolldown.RolldownOutput;
  await checkParts(site);
  const built = Object.fromEntries(output.map((file) => [file.fileName, file]));
  if (prerenders) await prerender(site, built, resolve(outDir));
  return [...sources];
}
