import type { Refusal } from '../../protocol/refusals';
import { REMEDIES } from '../../protocol/remedies';

/** The most lines that are printed while the match stands still. */
const MAX_LINES = 10;

/** After this many failed tries in a row, a lost connection is more than a deploy or a blip. */
const LASTING_FAILURES = 4;

/**
 * Tells a developer who has no `onRefusal` what went wrong, and what to do about it. A line is not
 * repeated until the match has moved on, so a loop of retries cannot flood the console.
 */
export class ConsoleReport {
  readonly #server: string;
  /** The match and seat that the lines are about. */
  readonly #subject: string;
  readonly #printed = new Set<string>();
  /** A first try that fails is reported at once: its cause is most likely a mistake. */
  #failuresLeft = 1;

  constructor(server: string, matchID: string, seat: string | null) {
    this.#server = server;
    this.#subject = `match "${matchID}", ${seat === null ? 'spectator' : `player ${seat}`}`;
  }

  noteSync(): void {
    this.#failuresLeft = LASTING_FAILURES;
  }

  noteNewState(): void {
    this.#printed.clear();
  }

  noteRefusal({ code, message, final }: Refusal): void {
    // The host has answered, so it is not out of reach if it now closes the socket.
    if (code !== 'offline') this.#failuresLeft = LASTING_FAILURES;
    const outcome = final ? 'cannot connect' : 'refused';
    // A newer host may have codes that this client does not know.
    const remedy = REMEDIES[code] ?? '';
    this.#print(`${outcome} (${code}): ${message}\n${remedy}`.trim(), final);
  }

  noteFailedTry(): void {
    if (--this.#failuresLeft !== 0) return;
    this.#print(
      `cannot reach ${this.#server}, and keeps trying.\n` +
        'Check that a Tavolo host is running there. A page on https needs a server on https.',
    );
  }

  #print(line: string, isLast = false): void {
    if (this.#printed.has(line) || (this.#printed.size >= MAX_LINES && !isLast)) return;
    this.#printed.add(line);
    console.error(`Tavolo: ${this.#subject}: ${line}`);
  }
}
