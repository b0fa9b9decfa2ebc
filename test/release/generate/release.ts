import { mkdirSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { serveCommand } from '../support/command';

function folderIn(variable: string) {
  const folder = process.env[variable];
  if (!folder) throw new Error(`Set ${variable}: see test/release/README.md.`);
  return resolve(folder);
}

/** A built checkout of the release. */
export const RELEASE = folderIn('RELEASE');
export const FIXTURES = folderIn('FIXTURES');

/** Refuses to replace a file, because a fixture is never made twice. */
export function writeFixture(name: string, contents: string | Uint8Array) {
  const file = join(FIXTURES, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, contents, { flag: 'wx' });
}

/** JSON with one member a line down to `depth` levels: small, and still fit for searching. */
export function formatJson(value: unknown, depth: number): string {
  if (depth === 0 || typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value))
    return `[\n${value.map((item) => formatJson(item, depth - 1)).join(',\n')}\n]`;
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}:${formatJson(member, depth - 1)}`);
  return `{\n${members.join(',\n')}\n}`;
}

export function writeJsonFixture(name: string, value: unknown, depth = 2) {
  writeFixture(name, `${formatJson(value, depth)}\n`);
}

export async function withDataFolder(task: (data: string) => Promise<void>) {
  const data = await mkdtemp(join(tmpdir(), 'tavolo-'));
  await task(data).finally(() => rm(data, { recursive: true }));
}

/** Runs a task against the release's own `tavolo serve`, which is stopped afterwards. */
export async function withServer<Result>(
  data: string,
  task: (url: string) => Promise<Result>,
  variables = {},
) {
  const server = await serveCommand(RELEASE, ['serve', '--port', '0', '--data', data], variables);
  return task(server.url).finally(() => server.stop());
}
