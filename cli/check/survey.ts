// Plays random matches at each player count in turn until the budget is spent, and tallies them.

import { isDeepStrictEqual } from 'node:util';
import type { Progress } from '../progress';
import { isFatal, isFault, type PlayedMatch } from './jobs';
import type { CheckOptions } from './options';
import type { Placed, Sandbox } from './sandbox';

/** The matches at one player count. */
export interface Tally {
  numPlayers: number;
  /** Why `validateSetupData` refuses this count. */
  rejection?: string;
  /** The match that the time limit happens to cut is left out, unless there is no other. */
  matches: Pick<PlayedMatch, 'ending' | 'length'>[];
  /** The most moves of a match that was cut short by the time limit. */
  longestCut?: number;
}

export class Survey {
  readonly tallies: Tally[];
  /** The names of the moves that some match reached. */
  readonly reached = new Set<string>();
  leaks: string[] = [];
  guesses = 0;
  /** The moves of all matches, and of the longest. */
  moves = 0;
  longest = 0;
  /** Whether any setup led to a state. */
  hasStarted = false;
  readonly #sandbox: Sandbox;
  readonly #options: CheckOptions;
  /** By key, each with the shortest way to it so far. */
  readonly #findings = new Map<string, Placed>();
  readonly #began = performance.now();
  #round = 0;

  constructor(sandbox: Sandbox, counts: number[], options: CheckOptions) {
    this.#sandbox = sandbox;
    this.#options = options;
    this.tallies = counts.map((numPlayers) => ({ numPlayers, matches: [] }));
  }

  get faults(): Placed[] {
    return [...this.#findings.values()].filter(isFault);
  }

  get warnings(): Placed[] {
    // What one match shows to be a fault, another may have blamed on a guess.
    const isFaults = ({ kind, place }: Placed) =>
      kind === 'guess' &&
      place &&
      this.faults.some((fault) => isDeepStrictEqual(fault.place, place));
    return [...this.#findings.values()].filter((found) => !isFault(found) && !isFaults(found));
  }

  /** The tallies of the counts that the game takes. */
  get playable(): Tally[] {
    return this.tallies.filter(({ rejection }) => rejection === undefined);
  }

  get matches(): number {
    return this.tallies.reduce((sum, { matches }) => sum + matches.length, 0);
  }

  get progress(): Progress {
    const { matches, seconds } = this.#options;
    const share = Math.max(this.#round / matches, this.#elapsed / seconds);
    return { share, label: `matches: ${this.matches}, faults: ${this.faults.length}` };
  }

  /** Every count gets a match, however short the time. A hang or a crash ends the survey. */
  async run(): Promise<void> {
    const { matches, seconds } = this.#options;
    for (; this.#round < matches && this.playable.length > 0; this.#round++) {
      for (const tally of this.playable) {
        const left = seconds - this.#elapsed;
        if (this.#round > 0 && left <= 0) return;
        await this.#play(tally, this.#round > 0 ? left : (2 * seconds) / this.tallies.length);
        if (this.faults.some(isFatal)) return;
      }
    }
  }

  get #elapsed(): number {
    return (performance.now() - this.#began) / 1000;
  }

  async #play(tally: Tally, seconds: number): Promise<void> {
    const { numPlayers, matches, longestCut = 0 } = tally;
    const { setupData, seed } = this.#options;
    const { ending, length, reached, guessed, findings, leaks } = await this.#sandbox.play({
      start: { numPlayers, setupData, seed: `${seed}/${numPlayers}/${this.#round}` },
      seconds: Number.isFinite(seconds) ? seconds : undefined,
    });

    if (ending.type === 'rejected') tally.rejection = ending.reason;
    else if (ending.type !== 'out-of-time' || matches.length === 0)
      matches.push({ ending, length });
    if (ending.type === 'out-of-time') tally.longestCut = Math.max(length, longestCut);

    for (const name of reached) this.reached.add(name);
    const { guesses = 0, moves = length } = guessed ?? {};
    this.guesses += guesses;
    this.moves += moves;
    this.longest = Math.max(this.longest, moves);
    this.leaks = leaks;
    const hasFailed = findings.some(({ failed, plays }) => failed && plays.length === 0);
    this.hasStarted ||= ending.type !== 'rejected' && !hasFailed;
    for (const found of findings) {
      const known = this.#findings.get(found.key);
      if (!known || found.plays.length < known.plays.length) this.#findings.set(found.key, found);
    }
  }
}
