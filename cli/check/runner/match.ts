// Plays one match, and examines every step and every state of it.

import type { Ctx } from 'boardgame.io';
import { PASSING_EVENTS } from '../../../games/events';
import { readOutcome } from '../../../games/outcome';
import { pick, seededRandom } from '../../../games/random';
import { seatsToMove, winnersOf } from '../../../games/traits';
import { byteLength } from '../../../protocol/json';
import { DEFAULT_LIMITS } from '../../../protocol/limits';
import type { Ending, Finding, Issue, JobOf, Play, PlayedMatch, Start } from '../jobs';
import { callKey } from '../jobs';
import { note } from '../journal';
import { setAmbient } from './ambient';
import { GrowthWatch } from './growth';
import { issueOf, subjectOf, type Report } from './issues';
import { checkViews, listPlays, type Views } from './seats';
import { repeatStep, runStep, type Step } from './repeat';
import { parseState, type Attempt, type Rules } from './rules';
import { checkCrossing, checkEvent } from './host-refusals';

/** Three copies of the game's module, which share no variable. */
export interface Copies {
  main: Rules;
  /** Repeats each setup. */
  setups: Rules;
  /** Repeats each play. It has never run a setup, like a host that wakes in the middle of a match. */
  plays: Rules;
}

/** After so many in a row, passing is taken to lead nowhere. */
const MOST_PASSES = 100;

const STOPPED: Ending = { type: 'stopped' };

/** The step that leads to state `index`: the setup, or else `play` on the state `json`. */
export function stepOf(start: Start, index: number, from?: { json: string; play: Play }): Step {
  return {
    subject: subjectOf(from?.play),
    seed: `${start.seed}/${index}`,
    run: (rules) => (from ? rules.play(from.json, from.play) : rules.setUp(start)),
  };
}

function endingOf(ctx: Ctx): Ending {
  const outcome = readOutcome(ctx);
  const winners = outcome ? winnersOf(outcome) : [];
  return { type: 'over', winners, draw: outcome !== undefined && 'draw' in outcome };
}

function deadEnd(ctx: Ctx): Issue {
  const seats = seatsToMove(ctx).map((seat) => {
    const stage = ctx.activePlayers?.[seat];
    return `seat ${seat}${stage ? ` in stage "${stage}"` : ''}`;
  });
  const cause =
    seats.length > 0 ? `ai.enumerate lists no move for ${seats.join(' or ')}` : 'no seat is active';
  const phase = ctx.phase ? ` in phase "${ctx.phase}"` : '';
  const message = `Dead end${phase}: the match is not over, but ${cause}`;
  return { kind: 'dead-end', id: `${ctx.phase} ${seats.length > 0}`, message };
}

/** Gives plays one after another, for as long as the game does not take them. */
type Chooser = (listed: Play[]) => Iterable<Play>;

/**
 * In half of all matches every listed play is as likely as another. In the rest every move's name
 * is, so that `pass` is also tried where it stands among a hundred placements.
 */
function randomChooser(seed: string): Chooser {
  const random = seededRandom(`${seed}/choices`);
  const byName = random() < 0.5;
  return function* (listed) {
    let left = listed;
    while (left.length > 0) {
      const name = byName && pick([...new Set(left.map((play) => play.name))], random);
      const chosen = pick(name ? left.filter((play) => play.name === name) : left, random);
      yield chosen;
      left = left.filter((play) => play !== chosen);
    }
  };
}

/**
 * Follows a script from which plays may have been cut. It skips those that are no longer listed, and
 * lets another seat make one whose turn has shifted.
 */
function scriptChooser(script: Play[]): Chooser {
  let next = 0;
  return function* (listed) {
    const keys = listed.map(callKey);
    while (next < script.length) {
      const wanted = script[next++];
      const key = callKey(wanted);
      const same = listed.filter((_, index) => keys[index] === key);
      if (same.length > 0) yield same.find((play) => play.playerID === wanted.playerID) ?? same[0];
    }
  };
}

export class Match {
  readonly #copies: Copies;
  readonly #start: Start;
  readonly #choose: Chooser;
  /** By `process.uptime`, the one clock that has no stand-in. */
  readonly #deadline: number;
  readonly #plays: Play[] = [];
  readonly #tried = new Set<string | undefined>();
  readonly #findings = new Map<string, Finding>();
  readonly #growth = new GrowthWatch();
  /** Where the present run of passes began, and the dead end that it is if it goes on. */
  #stuck?: Finding;
  #hasFailedPlay = false;

  constructor(copies: Copies, { start, script, seconds = Infinity }: JobOf<'play'>) {
    this.#copies = copies;
    this.#start = start;
    this.#choose = script ? scriptChooser(script) : randomChooser(start.seed);
    this.#deadline = process.uptime() + seconds;
  }

  play(): PlayedMatch {
    const ending = this.#playToEnd();
    const growth = this.#growth.warning(ending.type === 'over');
    if (growth) this.#report(growth);
    const tried = [...this.#tried].filter((name) => name !== undefined);
    return { ending, length: this.#plays.length, tried, findings: [...this.#findings.values()] };
  }

  #playToEnd(): Ending {
    let attempt: Attempt | undefined = this.#attempt();
    if (attempt.type === 'rejected') return attempt;
    while (attempt?.type === 'state') {
      const { json } = attempt;
      const { ctx } = parseState(json);
      const seed = `${this.#start.seed}/${this.#plays.length}/views`;
      setAmbient({ random: seed, clock: seed });
      this.#growth.add(json);
      const views = checkViews(this.#copies.main, json, ctx, this.#report);
      const ending = this.#endingAt(json, ctx);
      if (ending) return ending;
      attempt = this.#advance(json, this.#candidates(json, ctx, views));
    }
    return STOPPED;
  }

  #endingAt(json: string, ctx: Ctx): Ending | undefined {
    const { stepBytes, movesPerMatch } = DEFAULT_LIMITS;
    if (byteLength(json) > stepBytes) {
      const message = `A state outgrows the host's default limit of ${stepBytes} bytes`;
      this.#report({ kind: 'warning', id: 'size', message });
      return STOPPED;
    }
    if (ctx.gameover !== undefined) return endingOf(ctx);
    if (!this.#copies.main.game.rules.ai?.enumerate) return STOPPED;

    const isLong = this.#plays.length >= movesPerMatch;
    if (!isLong && process.uptime() < this.#deadline) return undefined;
    // The play that failed may be the one that ends the match.
    if (this.#hasFailedPlay) return STOPPED;
    return { type: isLong ? 'endless' : 'out-of-time' };
  }

  #candidates(json: string, ctx: Ctx, views: Views): Iterable<Play> {
    const lists = seatsToMove(ctx).map((seat) =>
      listPlays(this.#copies.main, { json, view: views.get(seat) }, seat, this.#report),
    );
    const listed = lists.flatMap((plays) => plays ?? []);
    if (listed.length === 0) return lists.includes(undefined) ? [] : this.#pass(ctx);

    if (this.#stuck) {
      const message = 'ai.enumerate lists nothing where a seat can only pass, so a bot stops there';
      this.#report({ kind: 'warning', id: 'pass', message });
    }
    this.#stuck = undefined;
    return this.#choose(listed);
  }

  /** Where nothing is listed, a seat is meant to pass only if the game opens such an event. */
  #pass(ctx: Ctx): Play[] {
    const { game } = this.#copies.main;
    const passes = PASSING_EVENTS.filter((name) => game.allowsEvent({ name, args: [] })).flatMap(
      (name) =>
        seatsToMove(ctx).map((playerID): Play => ({ type: 'event', name, args: [], playerID })),
    );
    this.#stuck ??= { ...deadEnd(ctx), plays: [...this.#plays], failed: false };
    if (passes.length > 0 && this.#plays.length - this.#stuck.plays.length < MOST_PASSES) {
      return [pick(passes, seededRandom(`${this.#start.seed}/${this.#plays.length}/pass`))];
    }
    this.#findings.set('dead-end', this.#stuck);
    return [];
  }

  /** Tries plays until one leads to a state, so that one fault does not hide those behind it. */
  #advance(json: string, candidates: Iterable<Play>): Attempt | undefined {
    for (const play of candidates) {
      const attempt = this.#attempt({ json, play });
      this.#hasFailedPlay ||= attempt.type !== 'state';
      if (attempt.type !== 'state') continue;
      this.#plays.push(play);
      note({ kept: true });
      checkEvent(this.#copies.main, play, this.#report);
      checkCrossing(this.#copies.main, json, attempt.json, play, this.#report);
      return attempt;
    }
    return undefined;
  }

  #attempt(from?: { json: string; play: Play }): Attempt {
    const { main, setups, plays } = this.#copies;
    const play = from?.play;
    const step = stepOf(this.#start, play ? this.#plays.length + 1 : 0, from);
    const first = runStep(step, main);
    // A counter outside the state would advance alike in both copies, were each step repeated once.
    const times = this.#tried.has(play?.name) ? 1 : 2;
    this.#tried.add(play?.name);

    const { attempt } = first;
    const issues = [issueOf(attempt, play), repeatStep(step, first, play ? plays : setups, times)];
    for (const issue of issues) if (issue) this.#keep(issue, !('json' in attempt), play);
    return attempt;
  }

  readonly #report: Report = (issue) => this.#keep(issue, false);

  /** Keeps the first finding of each sort. A stack's lines tell apart throws with the same words. */
  #keep(issue: Issue, failed: boolean, play?: Play): void {
    const key = [issue.kind, issue.id, issue.stack?.replace(/^.*/, '')].join();
    if (this.#findings.has(key)) return;
    this.#findings.set(key, { ...issue, plays: [...this.#plays, ...(play ? [play] : [])], failed });
  }
}
