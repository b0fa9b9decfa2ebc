// Writes a site into a folder. It replaces and removes only files that are as a build left them, so
// matches, the author's own files and their edits are never lost.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import * as v from 'valibot';
import { SITE_MARKER } from '../dist';
import type { Files } from '../site/static-files';
import { errorCode, UsageError } from '../usage';
import { writeWhole } from '../write-whole';
import { editedConfigSchema, wranglerConfig } from './wrangler';

const CONFIG = 'wrangler.json';
const ADVICE = 'Move it, or choose another folder with --out.';

export interface SiteNames {
  /** What a new folder's Worker is named after. */
  worker: string;
  games: string[];
}

const markerSchema = v.object({
  /** The name of its game, or those of its games. */
  game: v.union([v.string(), v.array(v.string())]),
  /** What builds have written. A path is listed twice while it is being replaced. */
  files: v.array(
    v.object({
      path: v.pipe(
        v.string(),
        v.check((path) => !isAbsolute(path) && !/(^|[\\/])\.\.([\\/]|$)/.test(path)),
      ),
      hash: v.string(),
    }),
  ),
});
type Marker = v.InferOutput<typeof markerSchema>;

function hashOf(contents: Uint8Array | string): string {
  return createHash('sha256').update(contents).digest('hex').slice(0, 12);
}

function shown(file: string): string {
  return relative('.', file);
}

function readJSON<Value>(file: string, schema: v.GenericSchema<unknown, Value>): Value | undefined {
  if (!existsSync(file)) return undefined;
  const written = readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
  try {
    return v.parse(schema, JSON.parse(written));
  } catch (error) {
    throw new UsageError(`${shown(file)} cannot be read: ${(error as Error).message}`);
  }
}

function write(file: string, contents: Uint8Array | string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeWhole(file, contents);
}

function writeJSON(file: string, value: unknown): void {
  write(file, `${JSON.stringify(value, undefined, 2)}\n`);
}

/** Refuses a folder that belongs to another Worker, or to another game and so to its matches. */
function checkOwner(folder: string, marker: Marker | undefined, { games }: SiteNames): void {
  const dropped = [marker?.game ?? []].flat().find((name) => !games.includes(name));
  if (dropped) {
    throw new UsageError(
      `${shown(folder) || 'This folder'} is the site of "${dropped}", whose matches the new one could not open. ` +
        'Keep the name and set about.title, or choose another folder with --out. ' +
        `To give those matches up, take the name out of "game" in ${shown(join(folder, SITE_MARKER))}.`,
    );
  }
  const config = [CONFIG, 'wrangler.jsonc', 'wrangler.toml'].find((file) =>
    existsSync(join(folder, file)),
  );
  if (!marker && config) {
    throw new UsageError(`${shown(join(folder, config))} belongs to another Worker. ${ADVICE}`);
  }
}

function replaceFiles(folder: string, names: SiteNames, files: Files): void {
  const marker = readJSON(join(folder, SITE_MARKER), markerSchema);
  checkOwner(folder, marker, names);
  const edited = readJSON(join(folder, CONFIG), editedConfigSchema);

  const before = marker?.files ?? [];
  const after = [...files].map(([path, contents]) => ({ path, hash: hashOf(contents) }));
  const both = [...before, ...after];
  const built = new Set(both.map(({ path, hash }) => `${hash} ${path}`));
  const isAuthors = (path: string): boolean =>
    existsSync(join(folder, path)) &&
    !built.has(`${hashOf(readFileSync(join(folder, path)))} ${path}`);

  const inTheWay = [...files.keys()].find(isAuthors);
  if (inTheWay) {
    const file = shown(join(folder, inTheWay));
    throw new UsageError(`${file} is not as a build wrote it, and would be replaced. ${ADVICE}`);
  }

  const mark = (listed: Marker['files']): void =>
    writeJSON(join(folder, SITE_MARKER), { game: names.games, files: listed });
  mark(both);
  for (const [path, contents] of files) write(join(folder, path), contents);
  writeJSON(join(folder, CONFIG), wranglerConfig(names.worker, edited));
  for (const { path } of before) {
    if (!files.has(path) && !isAuthors(path)) rmSync(join(folder, path), { force: true });
  }
  mark(after);
}

export function writeSite(folder: string, names: SiteNames, files: Files): void {
  try {
    replaceFiles(folder, names, files);
  } catch (error) {
    if (!errorCode(error)) throw error;
    throw new UsageError(
      `Cannot write the site in ${shown(folder) || '.'}: ${(error as Error).message}`,
    );
  }
}
