import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Left alone, Cloudflare's tools report usage, look for updates and fetch a sample `request.cf`. */
const NO_CALLS_OUT = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
};

/** A failure whose message says all there is to say. */
export class TaskError extends Error {}

/** @param {string} path from the project's root */
export function readJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
}

/**
 * Runs a program in the project's root, and rejects unless it succeeds.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions & { name?: string }} [options]
 * @returns {Promise<void>}
 */
export function run(program, args, { name = program, env, ...options } = {}) {
  const child = spawn(program, args, {
    cwd: ROOT,
    stdio: 'inherit',
    env: { ...process.env, ...NO_CALLS_OUT, ...env },
    ...options,
  });
  /** @param {NodeJS.Signals} signal */
  const stop = (signal) => {
    child.once('exit', () => process.exit(128 + constants.signals[signal])).kill(signal);
  };
  process.once('SIGTERM', stop).once('SIGINT', stop);
  return new Promise((resolve, reject) => {
    child.once('error', (error) => reject(new TaskError(`Cannot run ${name}: ${error.message}`)));
    child.once('close', (code) => {
      process.off('SIGTERM', stop).off('SIGINT', stop);
      if (code === 0) resolve();
      else reject(new TaskError(`${name} failed.`));
    });
  });
}

/**
 * Runs the command of an installed package.
 * @param {string} name
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export function runPackage(name, args, options) {
  const folder = join('node_modules', name);
  const [script] = Object.values(readJson(join(folder, 'package.json')).bin);
  return run(process.execPath, [join(ROOT, folder, script), ...args], { name, ...options });
}

/**
 * Progress goes to standard error, since programs read what `npm pack` and `npm run -s` print.
 * @type {import('node:child_process').SpawnOptions}
 */
export const TO_STDERR = { stdio: ['ignore', 2, 2] };
