/**
 * A player's progress as a file: gzipped JSON, whose checksum shows any damage. A link holds the same
 * bytes. Nothing here writes to storage.
 */
import * as v from 'valibot';
import { SITE_NAME } from 'virtual:tavolo/site';
import { parseWith } from '../../games/parse';
import { nestsWithin } from '../../protocol/json';
import type { GameCard, Reading } from '../games/contract';
import { quote } from '../records/parse-record';
import { hasMoreContainers, readAsText } from '../records/read';
import type { EntryKey } from '../storage/entries';
import { STAYS } from '../storage/merge';
import { timeSchema } from '../storage/summaries';
import { findRule, loadRules, type Entry } from './entries';
import { carriedGameSchema, MAX_NESTING, type CarriedGame } from './games';
import { text } from './text';

const FORMAT = 'tavolo-progress';
const VERSION = 1;

/** Of the JSON. */
const MAX_MEGABYTES = 64;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;
const MAX_CONTAINERS = 4_000_000;
const MAX_GAMES = 10_000;
const MAX_ENTRIES = 2000;

/** `localStorage` itself holds no more. */
const MAX_ENTRY_CHARACTERS = 5 * 1024 * 1024;

export interface Progress {
  entries: Entry[];
  games: CarriedGame[];
}

/** Progress from a file or a link, checked. */
export interface Incoming extends Progress {
  madeAt: number;
  /** How many of its entries and games are of a kind that this site does not have. */
  unknown: number;
}

export interface Packed {
  file: Blob;
  /** The games that found room are the first of the progress's. */
  games: number;
}

/** The most games that fit in `maxBytes`, and that `readProgress` takes. Nothing if even none do not. */
export async function packProgress(
  { entries, games }: Progress,
  maxBytes = MAX_BYTES,
): Promise<Packed | undefined> {
  const head = JSON.stringify({
    format: FORMAT,
    version: VERSION,
    site: { name: SITE_NAME, host: location.host },
    madeAt: Date.now(),
    entries: Object.fromEntries(entries.map(({ key, value }) => [key, value])),
  });
  const lines = games.slice(0, MAX_GAMES).map((game) => JSON.stringify(game));
  for (let count = lines.length; ;) {
    const json = `${head.slice(0, -1)},"games":[\n${lines.slice(0, count).join(',\n')}\n]}\n`;
    const plain = new Blob([json]);
    const file = await new Response(
      plain.stream().pipeThrough(new CompressionStream('gzip')),
    ).blob();
    const room = Math.min(maxBytes / file.size, MAX_BYTES / plain.size);
    if (room >= 1 && !hasMoreContainers(json, MAX_CONTAINERS)) return { file, games: count };
    if (count === 0) return undefined;
    count = Math.floor(count * Math.min(room, 1) * 0.95);
  }
}

async function isGzipped(file: Blob): Promise<boolean> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  return first === 0x1f && second === 0x8b;
}

/** Stops just past the limit, however much more would come. Rejects if the file is damaged. */
async function gunzip(file: Blob): Promise<Blob> {
  const reader = file.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MAX_BYTES;) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return new Blob(chunks);
}

const fileSchema = v.object({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  site: v.object({ name: v.string(), host: v.string() }),
  madeAt: timeSchema,
  entries: v.pipe(
    v.unknown(),
    v.check((entries) => !Array.isArray(entries) && nestsWithin(entries, MAX_NESTING)),
    v.check((entries) => (JSON.stringify(entries) ?? '').length <= MAX_ENTRY_CHARACTERS),
    v.record(v.string(), v.unknown()),
    v.maxEntries(MAX_ENTRIES),
  ),
  games: v.pipe(
    v.array(v.unknown()),
    v.maxLength(MAX_GAMES),
    v.array(carriedGameSchema),
    v.check((games) => new Set(games.map(({ summary }) => summary.id)).size === games.length),
  ),
});

async function checkProgress(json: unknown, cards: GameCard[]): Promise<Reading<Incoming>> {
  const { version } = Object(json) as { version?: unknown };
  if (typeof version === 'number' && version > VERSION) return { error: text().newer };
  const file = parseWith(fileSchema, json);
  if ('error' in file) return { error: text().badField(quote(file.error.field)) };
  const { site, madeAt } = file.value;
  // A site may have changed its name or its address, but hardly both.
  if (site.name !== SITE_NAME && site.host !== location.host)
    return { error: text().foreign(quote(site.name), quote(site.host)) };

  const games = file.value.games.filter(({ summary }) =>
    cards.some(({ name }) => name === summary.game),
  );
  let unknown = file.value.games.length - games.length;
  const rules = await loadRules(cards);
  const entries: Entry[] = [];
  for (const [key, input] of Object.entries(file.value.entries)) {
    const rule = findRule(rules, key);
    if (!rule) unknown++;
    if (!rule || rule === STAYS) continue;
    const entry = parseWith(rule.schema, input);
    if ('error' in entry) {
      const path = ['entries', key, entry.error.field].filter(Boolean).join('.');
      return { error: text().badField(quote(path)) };
    }
    entries.push({ key: key as EntryKey, rule, value: entry.value });
  }
  return { value: { madeAt, entries, games, unknown } };
}

/** Nothing if the file does not claim to be progress. It may have been unzipped, as Safari does. */
export async function readProgress(
  file: Blob,
  cards: GameCard[],
): Promise<Reading<Incoming> | undefined> {
  const isPacked = await isGzipped(file);
  const plain = isPacked ? await gunzip(file).catch(() => undefined) : file;
  if (!plain) return { error: text().damaged };
  const written = await readAsText(plain.slice(0, plain.size > MAX_BYTES ? 1000 : undefined));
  if (!written.includes(`"${FORMAT}"`)) {
    if (isPacked) return { error: text().notProgress };
    return file instanceof File && file.name.endsWith('.gz')
      ? { error: text().damaged }
      : undefined;
  }
  if (plain.size > MAX_BYTES || hasMoreContainers(written, MAX_CONTAINERS))
    return { error: text().tooLarge(MAX_MEGABYTES) };
  let json: unknown;
  try {
    json = JSON.parse(written);
  } catch {
    return { error: text().damaged };
  }
  return checkProgress(json, cards);
}
