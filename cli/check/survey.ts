// Plays random matches at each player count in turn until the budget is spent, and tallies them.

import { isDeepStrictEqual } from 'node:util';
import { isFatal, isFault, placeFinding, type Placed } from './findings';
import type { Finding, PlayedMatch, Start } from './jobs';
import type { CheckOptions } from './options';
import type { Progress } from '../progress';
import type { Sandbox } from './sandbox';

/** The matches at one player count. */
export class Tally {
  readonly numPlayers: number;
  /** Why `validateSetupData` refuses this count. */
  rejection?: string;
  /** The length of each match that ended. */
  readonly lengths: number[] = [];
  readonly wins: number[];
  draws = 0;
  /** Ended with a `gameover` that names no seat and no draw. */
  undecided = 0;
  /** Reached the host's limit of moves. */
  endless = 0;
  /** Could not go on, as after a fault. */
  stopped = 0;
  /** The most moves of a match that was cut short by the time limit. */
  longestCut?: number;

  constructor(numPlayers: number) {
    this.numPlayers = numPlayers;
    this.wins = Array.from({ length: numPlayers }, () => 0);
  }

  get matches(): number {
    return this.lengths.length + this.endless + this.stopped;
  }

  add({ ending, length }: PlayedMatch): void {
    if (ending.type === 'over') {
      this.lengths.push(length);
      for (const seat of ending.winners) this.wins[Number(seat)]++;
      if (ending.draw) this.draws++;
      else if (ending.winners.length === 0) this.undecided++;
    } else if (ending.type === 'rejected') this.rejection = ending.reason;
    else if (ending.type === 'out-of-time') {
      this.longestCut = Math.max(length, this.longestCut ?? 0);
      // The match that the time limit happens to cut is left out, unless there is no other.
      if (this.matches === 0) this.stopped++;
    } else this[ending.type]++;
  }
}

export class Survey {
  readonly tallies: Tally[];
  /** The names of the moves that some match reached. */
  readonly reached = new Set<string>();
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
    this.tallies = counts.map((count) => new Tally(count));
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
    return this.tallies.reduce((sum, { matches }) => sum + matches, 0);
  }

  get progress(): Progress {
    const { matches, seconds } = this.#options;
    const share = Math.max(this.#round / matches, this.#elapsed / seconds);
    return { share, label: `matches: ${this.matches}, faults: ${this.faults.length}` };
  }

  async run(): Promise<void> {
    await this.#playAll();
    const start = { numPlayers: 0, setupData: undefined, seed: '' };
    const leaks = await this.#sandbox.run('leaks', {}, () => []);
    for (const leak of leaks) this.#keep(start, { ...leak, plays: [], failed: false });
  }

  /** Every count gets a match, however short the time. A hang or a crash ends the survey. */
  async #playAll(): Promise<void> {
    const { matches, seconds } = this.#options;
    for (; this.#round < matches && this.playable.length > 0; this.#round++) {
      for (const tally of this.playable) {
        const left = seconds - this.#elapsed;
        if (this.#round > 0 && left <= 0) return;
        const allowed = this.#round > 0 ? left : (2 * seconds) / this.tallies.length;
        const { findings } = await this.#play(tally, allowed);
        if (findings.some(isFatal)) return;
      }
    }
  }

  get #elapsed(): number {
    return (performance.now() - this.#began) / 1000;
  }

  async #play(tally: Tally, seconds: number): Promise<PlayedMatch> {
    const { numPlayers } = tally;
    const { setupData, seed } = this.#options;
    const start = { numPlayers, setupData, seed: `${seed}/${numPlayers}/${this.#round}` };
    const match = await this.#sandbox.play({
      start,
      seconds: Number.isFinite(seconds) ? seconds : undefined,
    });

    tally.add(match);
    for (const name of match.reached) this.reached.add(name);
    const { guesses = 0, moves = match.length } = match.guessed ?? {};
    this.guesses += guesses;
    this.moves += moves;
    this.longest = Math.max(this.longest, moves);
    const hasFailed = match.findings.some(({ failed, plays }) => failed && plays.length === 0);
    this.hasStarted ||= match.ending.type !== 'rejected' && !hasFailed;
    for (const finding of match.findings) this.#keep(start, finding);
    return match;
  }

  #keep(start: Start, finding: Finding): void {
    const placed = placeFinding(this.#sandbox, start, finding);
    const known = this.#findings.get(placed.key);
    if (!known || placed.plays.length < known.plays.length) this.#findings.set(placed.key, placed);
  }
}
