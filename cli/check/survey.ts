// Plays random matches at each player count in turn until the budget is spent, and tallies them.

import { isFatal, placeFinding, type Placed } from './findings';
import type { GameFacts, PlayedMatch } from './jobs';
import type { CheckOptions } from './options';
import type { Progress } from '../progress';
import type { Sandbox } from './sandbox';

/** Without `ai.enumerate` a match is only its setup, which needs fewer tries. */
const MOST_SETUPS = 200;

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
  /** The names of the moves that some match tried. */
  readonly tried = new Set<string>();
  /** Whether any setup led to a state. */
  hasStarted = false;
  readonly #sandbox: Sandbox;
  readonly #options: CheckOptions;
  readonly #rounds: number;
  /** By key, each with the shortest way to it so far. */
  readonly #findings = new Map<string, Placed>();
  readonly #began = performance.now();
  #round = 0;

  constructor(sandbox: Sandbox, facts: GameFacts, counts: number[], options: CheckOptions) {
    this.#sandbox = sandbox;
    this.#options = options;
    this.#rounds = Math.min(options.matches, facts.hasEnumerate ? Infinity : MOST_SETUPS);
    this.tallies = counts.map((count) => new Tally(count));
  }

  get faults(): Placed[] {
    return [...this.#findings.values()].filter(({ kind }) => kind !== 'warning');
  }

  get warnings(): Placed[] {
    return [...this.#findings.values()].filter(({ kind }) => kind === 'warning');
  }

  /** The tallies of the counts that the game takes. */
  get playable(): Tally[] {
    return this.tallies.filter(({ rejection }) => rejection === undefined);
  }

  get matches(): number {
    return this.tallies.reduce((sum, { matches }) => sum + matches, 0);
  }

  get progress(): Progress {
    const share = Math.max(this.#round / this.#rounds, this.#elapsed / this.#options.seconds);
    return { share, label: `matches: ${this.matches}, faults: ${this.faults.length}` };
  }

  /** Every count gets a match, however short the time. A hang or a crash ends the survey. */
  async run(): Promise<void> {
    const { seconds } = this.#options;
    for (; this.#round < this.#rounds && this.playable.length > 0; this.#round++) {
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
    for (const name of match.tried) this.tried.add(name);
    const hasFailed = match.findings.some(({ failed, plays }) => failed && plays.length === 0);
    this.hasStarted ||= match.ending.type !== 'rejected' && !hasFailed;
    for (const finding of match.findings) {
      const placed = placeFinding(this.#sandbox, start, finding);
      const known = this.#findings.get(placed.key);
      if (!known || placed.plays.length < known.plays.length)
        this.#findings.set(placed.key, placed);
    }
    return match;
  }
}
