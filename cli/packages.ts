// The large packages that only the command needs. They are not dependencies, so that a project which
// uses only the host does not install them. The command takes the project's own copy if it fits
// (Wrangler brings both), and otherwise installs one, once, in the user's cache folder.
//
//   const { build } = await importTool('esbuild');
import { exec } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import manifest from '../package.json' with { type: 'json' };
import { errorCode, UsageError } from './usage';

interface Tools {
  esbuild: typeof import('esbuild');
  miniflare: typeof import('miniflare');
}
type ToolName = keyof Tools;

const NPM_FLAGS = [
  '--prefer-offline --no-audit --no-fund --loglevel=error --ignore-scripts',
  // The programs themselves, esbuild and workerd, come in an optional package for each platform.
  '--include=optional',
  // Fails in seconds when there is no network. npm's default is to try for over a minute.
  '--fetch-retries=1 --fetch-retry-mintimeout=1000',
  // Undoes what an npm that started this command may have passed down.
  '--prefix=. --no-dry-run --no-global',
];

const UNFINISHED_PREFIX = 'installing-';
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

const loaded: { [Name in ToolName]?: Promise<Tools[Name]> } = {};

/** Loads one of the large packages, installing it first if need be. */
export function importTool<Name extends ToolName>(name: Name): Promise<Tools[Name]> {
  return (loaded[name] ??= findTool(name).then((folder) => requireFrom(folder)(name)));
}

/** The folder from which `name` resolves: Tavolo's own, the project's, or one in the cache. */
async function findTool(name: ToolName): Promise<string> {
  const version = manifest.devDependencies[name];
  const installed = [import.meta.dirname, process.cwd()].find((folder) =>
    isCompatible(versionAt(folder, name), version),
  );
  if (installed) return installed;

  const cached = join(cacheFolder(), `${name}-${version}-${process.platform}-${process.arch}`);
  if (!existsSync(cached)) await install(`${name}@${version}`, cached);
  removeAbandonedFolders(dirname(cached));
  return cached;
}

function requireFrom(folder: string): NodeJS.Require {
  return createRequire(join(folder, 'package.json'));
}

function versionAt(folder: string, name: string): string | undefined {
  try {
    return requireFrom(folder)(`${name}/package.json`).version;
  } catch {
    return undefined;
  }
}

/** Whether `version` is in npm's range `^pinned`. */
export function isCompatible(version: string | undefined, pinned: string): boolean {
  const series = /^(0\.)?\d+\./.exec(pinned)![0];
  return (
    version !== undefined &&
    /^[\d.]+$/.test(version) &&
    version.startsWith(series) &&
    version.localeCompare(pinned, 'en', { numeric: true }) >= 0
  );
}

export function cacheFolder(): string {
  const { TAVOLO_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return resolve(
    TAVOLO_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'tavolo'),
  );
}

/**
 * Installs in a folder of its own and then renames that to `target`, so `target` is either whole or
 * absent, even if this is interrupted or another command installs at the same time.
 */
async function install(spec: string, target: string): Promise<void> {
  const folder = makeUnfinishedFolder(dirname(target));
  console.error(`Installing ${spec} in ${dirname(target)}. This happens once.`);
  try {
    await promisify(exec)(`npm install ${spec} ${NPM_FLAGS.join(' ')}`, { cwd: folder });
    renameSync(folder, target);
  } catch (error) {
    if (existsSync(target)) return;
    const { stderr, message } = error as Error & { stderr?: string };
    throw new UsageError(
      `Could not install ${spec}, which this command needs.\n\n${(stderr || message).trim()}\n\n` +
        `Run the command again when npm can reach its registry, or add the package to your project: npm install --save-dev ${spec}`,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Makes an empty npm project in `cache`. */
function makeUnfinishedFolder(cache: string): string {
  try {
    mkdirSync(cache, { recursive: true });
    const folder = mkdtempSync(join(cache, UNFINISHED_PREFIX));
    writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
    return folder;
  } catch (error) {
    throw new UsageError(
      `Cannot install packages in ${cache} (${errorCode(error)}). Choose another folder with TAVOLO_CACHE.`,
    );
  }
}

/** Removes what interrupted installs have left, once they cannot be running any more. */
function removeAbandonedFolders(cache: string): void {
  for (const name of readdirSync(cache).filter((each) => each.startsWith(UNFINISHED_PREFIX))) {
    const path = join(cache, name);
    const changedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - changedAt > ABANDONED_AFTER_MS) rmSync(path, { recursive: true, force: true });
  }
}
