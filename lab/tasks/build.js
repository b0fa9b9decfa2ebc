// `npm run build -- [site] [command] [library] [lab]` builds the named parts into dist/, or all that the
// package ships.
// It always starts afresh, which takes a few seconds. Plain JavaScript, because Node 20 runs it.
import { execSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { bundleCommand, bundleLab, bundleLibrary } from './bundle.js';

/** @type {Record<string, { folders: string[], build: () => Promise<void> | void }>} */
const PARTS = {
  site: {
    // Wrangler would follow a .wrangler/deploy, in place of wrangler.toml.
    folders: ['dist/site', '.wrangler/deploy'],
    build: () =>
      void execSync('node dist/command/tavolo.js build --out dist/site', {
        stdio: ['ignore', 'ignore', 'inherit'],
      }),
  },
  command: {
    folders: ['dist/command'],
    build: bundleCommand,
  },
  lab: {
    folders: ['dist/lab'],
    build: bundleLab,
  },
  library: {
    folders: ['dist/library', 'dist/types'],
    async build() {
      await bundleLibrary();
      run('tsc -p tsconfig.types.json');
      // The declarations import without file extensions, which Node allows only in CommonJS.
      writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
    },
  },
};

/**
 * Runs a command with its output on stderr, since programs read what `npm pack` and `npm run -s`
 * print on stdout.
 * @param {string} command
 */
function run(command) {
  execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });
}

const names = process.argv.length > 2 ? process.argv.slice(2) : ['site', 'library'];
// The command builds the site.
for (const name of new Set(names.includes('site') ? ['command', ...names] : names)) {
  const { folders, build } = PARTS[name];
  console.error(`Building the ${name}…`);
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  await build();
}
