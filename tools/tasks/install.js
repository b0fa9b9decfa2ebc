import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, TO_STDERR, TaskError, readJson, run } from './run.js';

/**
 * Installs the locked packages, unless they are all there.
 * @returns {Promise<void>}
 */
export async function install() {
  requireNode(readJson('package.json').engines.node);
  if (isInstalled()) return;
  console.error('Installing packages…');
  // The last two undo what `npm pack --dry-run` and `npm install --global` hand down to scripts.
  const flags = ['--include=dev', '--no-audit', '--no-fund', '--no-dry-run', '--no-global'];
  await run('npm', ['ci', '--no-update-notifier', ...flags], {
    ...TO_STDERR,
    shell: process.platform === 'win32',
  });
}

/** @param {string} range of the form `>=20.20` */
function requireNode(range) {
  const oldest = range.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    throw new TaskError(`Tavolo needs Node ${oldest} or newer; this is ${process.versions.node}.`);
  }
}

function isInstalled() {
  return Object.entries(readJson('package-lock.json').packages).every(([folder, locked]) => {
    const manifest = join(folder, 'package.json');
    if (!existsSync(join(ROOT, manifest))) return locked.optional || locked.devOptional;
    return folder === '' || readJson(manifest).version === locked.version;
  });
}
