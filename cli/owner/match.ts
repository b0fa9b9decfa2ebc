// `tavolo export` and `tavolo delete`: the owner's routes of a host, from a terminal.
import { constants } from 'node:buffer';
import type { MatchExport } from '../../protocol/export';
import { findMatchLink } from '../../protocol/links';
import { parseFlags, UsageError, valueFlags } from '../usage';
import { writeWhole } from '../write-whole';
import { askAsOwner, DEFAULT_SERVER, parseOrigin } from './request';

const SHARED_HELP = `  --server <address>  The host (default: the link's, or http://${DEFAULT_SERVER})

<match> is a match's link or its id. TAVOLO_OWNER_SECRET must be set, here and on the host.`;

const EXPORT_HELP = `Usage: tavolo export <match> [options]

Saves a match with its secrets and its seed. \`tavolo dev <game> --open <file>\` opens it.

  --out <file>        Where to save it, or - for standard output (default: <id>.json)
${SHARED_HELP}`;

const DELETE_HELP = `Usage: tavolo delete <match> [options]

Deletes a match for good, and closes its connections.

${SHARED_HELP}`;

interface RemoteMatch {
  origin: string;
  matchID: string;
}

function parseMatch(operands: string[], server: string | undefined): RemoteMatch {
  const text = operands.length === 1 ? operands[0].trim() : '';
  if (text === '') throw new UsageError('Name one match, by its link or its id. See --help.');
  const link = findMatchLink(text);
  if (!link && text.includes('/')) throw new UsageError(`"${text}" is not the link of a match.`);
  const origin = parseOrigin(server ?? (link ? text : DEFAULT_SERVER));
  return { origin, matchID: link?.matchID ?? text };
}

/** The host's answer. Throws `UsageError` if there is none, or if it is a refusal. */
async function ask(method: string, { origin, matchID }: RemoteMatch): Promise<Response> {
  const response = await askAsOwner(origin, `matches/${encodeURIComponent(matchID)}`, { method });
  if (response.ok) return response;
  throw new UsageError(`${origin} refused: ${await response.text()}`);
}

/** A download that breaks off can look as if it had ended, so only its content tells. */
function isWholeExport(json: Buffer): boolean {
  if (json.length > constants.MAX_STRING_LENGTH) return json.subarray(-4).toString() === '}}]}';
  try {
    return (JSON.parse(json.toString()) as Partial<MatchExport>).format === 'tavolo-export';
  } catch {
    return false;
  }
}

export async function exportMatch(args: string[]): Promise<void> {
  const { flags, operands } = parseFlags(args, EXPORT_HELP, valueFlags('server', 'out'), 'allowed');
  const match = parseMatch(operands, flags.server);
  const response = await ask('GET', match);
  const json = Buffer.from(await response.arrayBuffer().catch(() => new ArrayBuffer(0)));
  if (!isWholeExport(json)) {
    throw new UsageError(
      `${match.origin} did not send the whole match, so nothing was saved. Try again.`,
    );
  }
  const file = flags.out ?? `${encodeURIComponent(match.matchID)}.json`;
  if (file === '-') return void process.stdout.write(json);
  try {
    writeWhole(file, json, 0o600);
  } catch (error) {
    throw new UsageError(`${file} cannot be written: ${(error as Error).message}`);
  }
  console.log(`Saved ${file}. It holds every seat's secrets.`);
}

export async function deleteMatch(args: string[]): Promise<void> {
  const { flags, operands } = parseFlags(args, DELETE_HELP, valueFlags('server'), 'allowed');
  const match = parseMatch(operands, flags.server);
  await ask('DELETE', match);
  console.log(`Deleted match ${match.matchID}.`);
}
