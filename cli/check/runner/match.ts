// Plays one match, and examines every step and every state of it.

import type { Ctx } from 'boardgame.io';
import { describeClosedEvent, PASSING_EVENTS } from '../../../games/events';
import { readOutcome } from '../../../games/outcome';
import { pick, seededRandom } from '../../../games/random';
import { seatsToMove, winnersOf } from '../../../games/traits';
import { byteLength } from '../../../protocol/json';
import { DEFAULT_LIMITS } from '../../../protocol/limits';
import { callKey, isFault, NO_SEAT } from '../jobs';
import type { Ending, Finding, Issue, MatchJob, Play, PlayedMatch, Start } from '../jobs';
import { note } from '../journal';
import { setAmbient } from './ambient';
import { GrowthWatch } from './growth';
import { Guesser } from './guesser';
import { checkCrossing, checkEvent } from './host-refusals';
import { issueOf, type Report } from './issues';
import type { Knowledge } from './knowledge';
import type { LeakWatch } from './leaks';
import { repeatStep, runStep } from './repeat';
import type { Attempt, Rules, Viewed } from './rules';
import { checkViews, listPlays } from './seats';

/** What outlasts a match. The three copies of the game's module share no variable. */
export interface Session {
  main: Rules;
  /** Repeats each setup. */
  setups: Rules;
  /** Repeats each play. It has never run a setup, like a host that wakes in the middle of a match. */
  plays: Rules;
  /** Only of a game whose moves are guessed. */
  knowledge?: Knowledge;
  leaks: LeakWatch;
}

/** After so many in a row, passing is taken to lead nowhere. */
const MOST_PASSES = 100;

const STOPPED: Ending = { type: 'stopped' };

/** A guessed match is cut here. That it goes on says more of the guesses than of the game. */
const MOST_GUESSED = 250;

function resultsOf(ctx: Ctx, { game }: Rules): string[] {
  const outcome = readOutcome(ctx, game);
  const winners = outcome ? winnersOf(outcome) : [];
  return winners.length > 0 ? winners : [outcome && 'draw' in outcome ? 'draw' : NO_SEAT];
}

function deadEnd(ctx: Ctx, isGuessed: boolean): Issue {
  const seats = seatsToMove(ctx).map((seat) => {
    const stage = ctx.activePlayers?.[seat];
    return `seat ${seat}${stage ? ` in stage "${stage}"` : ''}`;
  });
  const cause =
    seats.length > 0
      ? `${isGuessed ? 'the game accepts' : 'ai.enumerate lists'} no move for ${seats.join(' or ')}`
      : 'no seat is active';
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
function randomChooser(seed: Start['seed']): Chooser {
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

/** Where nothing is listed, a seat is meant to pass only if the game opens such an event. */
function passingEvents({ game }: Rules, ctx: Ctx): Play[] {
  return PASSING_EVENTS.filter((name) => game.allowsEvent({ name, args: [] })).flatMap((name) =>
    seatsToMove(ctx).map((playerID): Play => ({ type: 'event', name, args: [], playerID })),
  );
}

export class Match {
  readonly #session: Session;
  readonly #rules: Rules;
  readonly #start: Start;
  readonly #choose: Chooser;
  readonly #guesser?: Guesser;
  /** By `process.uptime`, the one clock that has no stand-in. */
  readonly #deadline: number;
  readonly #plays: Play[] = [];
  readonly #tried = new Set<string | undefined>();
  readonly #findings = new Map<string, Finding>();
  readonly #growth = new GrowthWatch();
  /** Where the present run of passes began, and the dead end that it is if it goes on. */
  #stuck?: Finding;
  #hasFailedPlay = false;

  constructor(session: Session, job: MatchJob) {
    const { start, script, seconds = Infinity } = job;
    this.#session = session;
    this.#rules = session.main;
    this.#guesser = session.knowledge && new Guesser(session.knowledge, job);
    this.#start = start;
    this.#choose = script ? scriptChooser(script) : randomChooser(start.seed);
    this.#deadline = process.uptime() + seconds;
  }

  play(): PlayedMatch {
    const ending = this.#playToEnd();
    const growth = this.#growth.warning(ending.type === 'over');
    if (growth) this.#report(growth);
    const { moveNames } = this.#rules.game.rules;
    const moves = this.#plays.filter(({ type }) => type === 'move' || moveNames.length === 0);
    return {
      ending,
      length: this.#plays.length,
      reached: moveNames.filter((name) =>
        this.#guesser ? moves.some((move) => move.name === name) : this.#tried.has(name),
      ),
      guessed: this.#guesser && { guesses: this.#guesser.count, moves: moves.length },
      findings: [...this.#findings.values()],
      leaks: this.#session.leaks.warnings(),
    };
  }

  #playToEnd(): Ending {
    let attempt: Attempt | undefined = this.#attempt();
    if (attempt.type === 'rejected') return { type: 'rejected', reason: attempt.reason };
    let before: Viewed | undefined;
    while (attempt?.type === 'state') {
      const { json, log } = attempt;
      setAmbient(`${this.#start.seed}/${this.#plays.length}/views`);
      this.#growth.add(json);
      const now = checkViews(this.#rules, json, this.#report);
      for (const seat of ['0', '1']) this.#session.leaks.add(this.#rules, seat, log, now, before);
      before = now;
      const ending = this.#endingAt(now);
      if (ending) return ending;
      const plays = this.#guesser ? this.#guessed(this.#guesser, now) : this.#listed(now);
      attempt = this.#advance(json, plays);
    }
    return STOPPED;
  }

  #endingAt({ json, ctx }: Viewed): Ending | undefined {
    const { stepBytes, movesPerMatch } = DEFAULT_LIMITS;
    if (byteLength(json) > stepBytes) {
      const message = `A state outgrows the host's default limit of ${stepBytes} bytes`;
      this.#report({ kind: 'warning', id: 'size', message });
      return STOPPED;
    }
    if (ctx.gameover !== undefined) return { type: 'over', results: resultsOf(ctx, this.#rules) };

    const isGuesswork = this.#guesser && (!this.#guesser.isThorough || this.#guesser.doubt);
    const isLong = this.#plays.length >= (isGuesswork ? MOST_GUESSED : movesPerMatch);
    // However short the time, one move is played.
    const hasTime = this.#plays.length === 0 || process.uptime() < this.#deadline;
    if (!isLong && hasTime) return undefined;
    // The play that failed may be the one that ends the match.
    if (this.#hasFailedPlay || isGuesswork) return STOPPED;
    return { type: isLong ? 'endless' : 'out-of-time' };
  }

  #guessed(guesser: Guesser, position: Viewed): Play[] {
    // A position that has no move to find must leave time for other matches.
    const now = process.uptime();
    const deadline = Math.min(this.#deadline, now + Math.max(1, (this.#deadline - now) / 3));
    const plays = guesser.search({
      ...position,
      attempt: (guess, spy) => {
        setAmbient(`${this.#start.seed}/${this.#plays.length + 1}`);
        return this.#rules.play(position.json, guess, spy);
      },
      report: this.#report,
      hasTime: () => process.uptime() < deadline,
    });
    if (!plays) return this.#pass(position.ctx, guesser.events(position.ctx, PASSING_EVENTS));
    const last = this.#plays.at(-1);
    if (this.#stuck && plays.length > 0 && last && !this.#rules.game.allowsEvent(last)) {
      const message = `A seat has no move, and can only go on with an event. Players ${describeClosedEvent(last)}`;
      this.#report({ kind: 'warning', id: 'pass', message });
    }
    this.#stuck = undefined;
    return plays;
  }

  #listed(position: Viewed): Iterable<Play> {
    const { ctx } = position;
    const lists = seatsToMove(ctx).map((seat) =>
      listPlays(this.#rules, position, seat, this.#report),
    );
    const listed = lists.flatMap((plays) => plays ?? []);
    if (listed.length === 0)
      return lists.includes(undefined) ? [] : this.#pass(ctx, passingEvents(this.#rules, ctx));

    if (this.#stuck) {
      const message = 'ai.enumerate lists nothing where a seat can only pass, so a bot stops there';
      this.#report({ kind: 'warning', id: 'pass', message });
    }
    this.#stuck = undefined;
    return this.#choose(listed);
  }

  #pass(ctx: Ctx, passes: Play[]): Play[] {
    const issue = this.#judge(deadEnd(ctx, this.#rules.isGuessed));
    this.#stuck ??= { ...issue, plays: [...this.#plays], failed: false };
    if (passes.length > 0 && this.#plays.length - this.#stuck.plays.length < MOST_PASSES) {
      return [pick(passes, seededRandom(`${this.#start.seed}/${this.#plays.length}/pass`))];
    }
    this.#findings.set('dead-end', this.#stuck);
    return [];
  }

  /** Tries plays until one leads to a state, so that one fault does not hide those behind it. */
  #advance(json: string, candidates: Iterable<Play>): Attempt | undefined {
    for (const play of candidates) {
      if (this.#guesser && play.type === 'event' && !this.#rules.game.allowsEvent(play)) {
        this.#guesser.doubt ??= `events.${play.name}(), which only a board can open to players`;
      }
      const attempt = this.#attempt({ json, play });
      this.#hasFailedPlay ||= attempt.type !== 'state';
      if (attempt.type !== 'state') continue;
      this.#plays.push(play);
      note('kept');
      if (!this.#guesser) checkEvent(this.#rules, play, this.#report);
      checkCrossing(this.#rules, json, attempt.json, play, this.#report);
      return attempt;
    }
    return undefined;
  }

  #attempt(from?: { json: string; play: Play }): Attempt {
    const { main, setups, plays } = this.#session;
    const play = from?.play;
    const step = { start: this.#start, index: play ? this.#plays.length + 1 : 0, from };
    const attempt = runStep(step, main);
    // A counter outside the state would advance alike in both copies, were each step repeated once.
    const times = this.#tried.has(play?.name) ? 1 : 2;
    this.#tried.add(play?.name);

    const issues = [
      issueOf(attempt, play, !this.#guesser),
      repeatStep(step, attempt, play ? plays : setups, times),
    ];
    for (const issue of issues) if (issue) this.#keep(issue, !('json' in attempt), play);
    return attempt;
  }

  readonly #report: Report = (issue, play, isGuess) => {
    this.#hasFailedPlay ||= play !== undefined;
    this.#keep(issue, play !== undefined, play, isGuess);
  };

  /** Turns a fault into a warning if a guess may be its cause. */
  #judge(issue: Issue, play?: Play, isGuess = false): Issue {
    const doubt = this.#guesser?.doubt;
    if (!isFault(issue) || !(isGuess || doubt) || issue.isCertain) return issue;
    const lead = doubt ? `After the guess ${doubt}` : 'A player could send this';
    // One for each move, since wrong arguments may break it on many lines.
    return {
      ...issue,
      kind: 'guess',
      id: play?.name ?? issue.id,
      message: `${lead}: ${issue.message}`,
    };
  }

  /** Keeps the first finding of each sort. A stack's lines tell apart throws with the same words. */
  #keep(found: Issue, failed: boolean, play?: Play, isGuess?: boolean): void {
    const issue = this.#judge(found, play, isGuess);
    const key = [issue.kind, issue.id, isFault(issue) && issue.stack?.replace(/^.*/, '')].join();
    if (this.#findings.has(key)) return;
    this.#findings.set(key, { ...issue, plays: [...this.#plays, ...(play ? [play] : [])], failed });
  }
}
