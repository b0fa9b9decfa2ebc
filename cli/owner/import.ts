// `tavolo import`: copies the matches of a boardgame.io store to a host.
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { StorageAPI } from 'boardgame.io';
import { loadConfigFromFile } from 'vite';
import { MAX_IMPORT_BYTES, type ImportReply, type StockMatch } from '../../protocol/import';
import { showProgress } from '../progress';
import { onlyFile, parseFlags, UsageError, valueFlags } from '../usage';
import { askAsOwner, DEFAULT_SERVER, NoAnswer, parseOrigin } from './request';

const HELP = `Usage: tavolo import <file> [options]

Copies every match of a boardgame.io store to a host. <file>'s default export is the store, as you
give it to the stock server's db option. It is safe to run again: what was played on the host stays.

  --server <address>  The host (default: http://${DEFAULT_SERVER})

TAVOLO_OWNER_SECRET must be set, here and on the host.`;

type Database = StorageAPI.Async | StorageAPI.Sync;

/** The wait before each further try of a match. */
const RETRY_DELAYS_MS = [200, 1000, 3000];

const TIMEOUT_MS = 120_000;

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

async function openDatabase(file: string): Promise<{ db: Database; ids: string[] }> {
  try {
    // Vite's loader takes TypeScript and CommonJS, and leaves a driver where it is installed.
    const mode = { command: 'serve', mode: 'production' } as const;
    const loaded = await loadConfigFromFile(mode, resolve(file), undefined, 'silent');
    const db = loaded!.config as Database;
    if (!db.listMatches) throw new Error("Its default export is not boardgame.io's StorageAPI.");
    await db.connect();
    return { db, ids: await db.listMatches() };
  } catch (error) {
    throw new UsageError(`The store in ${file} cannot be opened: ${messageOf(error)}`);
  }
}

async function readMatch(db: Database, id: string): Promise<string> {
  const parts = { state: true, metadata: true, log: true, initialState: true } as const;
  const { state, metadata, log, initialState } = await db.fetch(id, parts);
  if (!state || !metadata)
    throw new Error(`The store has no ${state ? 'metadata' : 'state'} for it`);
  const match: StockMatch = {
    metadata,
    // The host works these stacks out from the log.
    state: { ...state, _undo: [], _redo: [], deltalog: undefined },
    initialState: initialState ?? undefined,
    log: log ?? undefined,
  };
  const json = JSON.stringify(match);
  if (Buffer.byteLength(json) <= MAX_IMPORT_BYTES) return json;
  throw new Error(`It has more than ${MAX_IMPORT_BYTES} bytes`);
}

/** Throws the host's reason for refusing the match, or `NoAnswer`. */
async function send(origin: string, id: string, body: string, tries = 0): Promise<ImportReply> {
  const init = { method: 'PUT', body, signal: AbortSignal.timeout(TIMEOUT_MS) };
  let failure: unknown;
  try {
    const response = await askAsOwner(origin, `import?id=${encodeURIComponent(id)}`, init);
    if (response.ok) return (await response.json()) as ImportReply;
    failure = new Error(await response.text());
    if (response.status === 429) {
      const seconds = Number(response.headers.get('Retry-After'));
      console.error(`${messageOf(failure)}. Waiting ${seconds} seconds…`);
      return sleep(seconds * 1000).then(() => send(origin, id, body, tries));
    }
    if (response.status !== 503) return Promise.reject(failure);
  } catch (error) {
    if (error instanceof UsageError && !(error instanceof NoAnswer)) throw error;
    failure = error;
  }
  if (tries === RETRY_DELAYS_MS.length) throw failure;
  await sleep(RETRY_DELAYS_MS[tries]);
  return send(origin, id, body, tries + 1);
}

export async function importMatches(args: string[]): Promise<void> {
  const { flags, operands } = parseFlags(args, HELP, valueFlags('server'), 'needed');
  const file = onlyFile(operands)!;
  const origin = parseOrigin(flags.server ?? DEFAULT_SERVER);
  const checkHost = () => askAsOwner(origin, 'matches/-', {});
  await checkHost();
  const { db, ids } = await openDatabase(file);
  console.log(`Matches in ${file}: ${ids.length}`);

  const counts = { imported: 0, present: 0, failed: 0 };
  const note = (line: string) => console.error(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${line}`);
  for (const [index, id] of ids.entries()) {
    try {
      const { outcome, lacksPositions } = await send(origin, id, await readMatch(db, id));
      counts[outcome]++;
      if (lacksPositions && outcome === 'imported') {
        note(`${id}: imported without its earlier positions, since its log does not replay`);
      }
    } catch (error) {
      counts.failed++;
      note(`${id}: not imported. ${messageOf(error)}`);
      // If the fault is the host's and not this match's, the command ends here.
      if (error instanceof UsageError) await checkHost();
    }
    showProgress(index + 1, ids.length, `${index + 1} of ${ids.length}`);
  }
  const summary = `${counts.imported} imported and checked, ${counts.present} already there, ${counts.failed} failed.\n`;
  // A `StorageAPI` has no way to close its connections.
  process.stdout.write(summary, () => process.exit(counts.failed > 0 ? 1 : 0));
}
