// The npm scripts. Plain JavaScript, because they run before anything is installed or built.
import { build } from './build.js';
import { install } from './install.js';
import { TaskError, run, runPackage } from './run.js';

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const TASKS = {
  install: async () => {},
  build: (targets) => build(targets.length > 0 ? targets : undefined),
  dev: (args) => runPackage('vite', args),

  async tavolo(args) {
    await build(args[0] === 'arena' ? ['command'] : ['site', 'command']);
    await run(process.execPath, ['dist/command/tavolo.js', ...args], { name: `tavolo ${args[0]}` });
  },

  async deploy(args) {
    await build(['site']);
    await runPackage('wrangler', ['deploy', ...args]);
  },

  async test() {
    await TASKS['test:unit']([]);
    await TASKS['test:browser']([]);
  },

  async 'test:unit'(args) {
    await build();
    await runPackage('vitest', ['run', ...args]);
  },

  async 'test:browser'(args) {
    const { ensureBrowser } = await import('./browser.js');
    if (!(await ensureBrowser())) return reportNoBrowser();
    await build(['site']);
    await runPackage('@playwright/test', ['test', ...args]);
  },
};

function reportNoBrowser() {
  const rule = '!'.repeat(78);
  const warning = `${rule}
THE BROWSER TESTS DID NOT RUN: no Chrome or Chromium was found or installed.
Install one, or set CHROME_PATH to its program.
${rule}`;
  if (process.env.CI) throw new TaskError(warning);
  console.error(warning);
}

try {
  const [task, ...args] = process.argv.slice(2);
  await install();
  await TASKS[task](args);
} catch (error) {
  console.error(error instanceof TaskError ? error.message : error);
  process.exitCode = 1;
}
