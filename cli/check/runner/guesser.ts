// Finds moves in a game that does not list them, by trying guesses until one is accepted.
//
// A guess may be one that no board would send, so what goes wrong is a fault only if no guess is to
// blame. Each move is therefore sent nonsense too. If it takes that, it trusts its arguments, and
// nothing that follows it in a match is certain.

import type { Ctx, PlayerID } from 'boardgame.io';
import { PASSING_EVENTS } from '../../../games/events';
import { pick, seededRandom, type Random } from '../../../games/random';
import { seatsOf, seatsToMove } from '../../../games/traits';
import { callKey, describeCall, type Issue, type MatchJob, type Play } from '../jobs';
import { pickWeighted, type Draw, type Pools } from './arguments';
import { issueOf, type Report } from './issues';
import { typesOf, type Knowledge, type KnownMove } from './knowledge';
import { contentText, trustsArguments } from './nonsense';
import { contentOf, parseState, type Attempt, type Viewed } from './rules';

/** In one position: before giving up, and before settling for an event or a guess that looks wrong. */
const MOST_GUESSES = 6000;
const GUESSES_TO_SETTLE = 400;
/** A move is sent nonsense the first few times that it is accepted. */
const NONSENSE_ROUNDS = 3;
/** Moves in a row that change nothing. */
const MOST_IDLE = 5;

/** What a wrong argument leaves in a text or a key. */
const JUNK = /\[object Object]|undefined|NaN/;

const placeOf = ({ turn, phase, activePlayers, gameover }: Ctx): string =>
  JSON.stringify([turn, phase, activePlayers, gameover]);

/** A position, and the means to try plays in it. */
export interface Position extends Viewed {
  attempt: (play: Play, spy?: (args: unknown[]) => unknown[]) => Attempt;
  /** With the play that fails. */
  report: Report;
  hasTime(): boolean;
}

interface OpenMove {
  name: string;
  playerID: PlayerID;
  known: KnownMove;
  tries: number;
  pools?: Pools;
}

/** Guesses the moves of one match. */
export class Guesser {
  /** Why what happens from here on may never happen to players. */
  doubt?: string;
  /** Whether all moves so far had no arguments, so that all were tried. */
  isThorough = true;
  count = 0;
  readonly #knowledge: Knowledge;
  readonly #random: Random;
  /** Each match favours other moves, so that some do without `resign`. */
  readonly #weights: Map<string, number>;
  /** The guesses at one move before another has its turn. */
  readonly #patience: number;
  /** How often it sends the last arguments again, as it takes to pass three times. */
  readonly #habit: number;
  /** After so many moves in one turn, the board is taken to end it. */
  readonly #longTurn: number;
  readonly #script?: Play[];
  /** The names of the moves that have thrown. */
  readonly #thrown = new Set<string>();
  #idle = 0;

  constructor(knowledge: Knowledge, { start, script }: MatchJob) {
    const random = seededRandom(`${start.seed}/guesses`);
    const { moveNames } = knowledge.rules.game.rules;
    this.#knowledge = knowledge;
    this.#random = random;
    this.#weights = new Map(moveNames.map((name) => [name, 0.02 + random() ** 3]));
    this.#patience = pick([20, 60, 200], random);
    this.#habit = pick([0, 0.3, 0.7], random);
    this.#longTurn = pick([10, 20, 200], random);
    this.#script = script && [...script];
  }

  /** The events with which a seat may go on. If players may send none, those that a board could open. */
  events(ctx: Ctx, orClosed: readonly string[] = []): Play[] {
    const { game } = this.#knowledge.rules;
    const { rules } = game;
    const { turn = rules.turn } = rules.phases?.[ctx.phase] ?? {};
    const calls = [
      ...PASSING_EVENTS.map((name) => ({ name, args: [] })),
      ...Object.keys(rules.phases ?? {}).map((phase) => ({ name: 'setPhase', args: [phase] })),
      ...Object.keys(turn?.stages ?? {}).map((stage) => ({ name: 'setStage', args: [stage] })),
    ];
    const open = calls.filter((call) => game.allowsEvent(call));
    const closed = calls.filter(
      ({ name }) => orClosed.includes(name) && rules.flow.enabledEventNames.includes(name),
    );
    return (open.length > 0 ? open : closed).flatMap((call) =>
      seatsToMove(ctx).map((playerID): Play => ({ type: 'event', ...call, playerID })),
    );
  }

  /** One play or none. Nothing if no open move has arguments, and the game refuses them all. */
  search(position: Position): Play[] | undefined {
    const { ctx } = position;
    const numMoves = ctx.numMoves ?? 0;
    const seats = seatsToMove(ctx);
    const open = seats.flatMap((playerID) =>
      [...this.#weights.keys()].flatMap((name): OpenMove[] => {
        const known = this.#knowledge.move(ctx, name, playerID);
        return known ? [{ name, playerID, known, tries: 0 }] : [];
      }),
    );
    const isThorough = open.every(({ known }) => known.slots.length === 0);
    this.isThorough &&= isThorough;

    // A script from which plays were cut may have a play for a seat whose turn has shifted.
    for (let next; (next = this.#script?.shift());) {
      const play = { ...next, playerID: seats.includes(next.playerID) ? next.playerID : seats[0] };
      const known =
        play.type === 'move' ? this.#knowledge.move(ctx, play.name, play.playerID) : undefined;
      if (this.#try(position, play, known).type === 'state') return this.#chose(play, known);
    }
    if (this.#script && !isThorough) return [];
    const events = this.events(ctx, numMoves >= this.#longTurn ? ['endTurn'] : []);
    const event = events.length > 0 ? pick(events, this.#random) : undefined;
    if (event && numMoves > 0 && this.#random() < 0.2) return [event];

    const tried = new Set<string>();
    const throws: [Issue, Play][] = [];
    const content = contentText(position.json);
    let poor: { play: Play; isIdle: boolean } | undefined;
    let guesses = 0;
    for (const move of this.#inTurns(open)) {
      const canSettle = (poor && !poor.isIdle) || (numMoves > 0 && event);
      if (++guesses > (canSettle ? GUESSES_TO_SETTLE : MOST_GUESSES) || !position.hasTime()) break;
      const { known } = move;
      const play = this.#guess(position, move);
      if (!play || tried.size === tried.add(play.playerID + callKey(play)).size) continue;
      this.count++;
      const attempt = this.#try(position, play, known);
      if (isThorough && attempt.type === 'threw') throws.push([issueOf(attempt, play)!, play]);
      if (attempt.type !== 'state') continue;

      const after = parseState(attempt.json);
      const isSame = JSON.stringify(contentOf(after)) === content;
      const isIdle = isSame && placeOf(after.ctx) === placeOf(ctx);
      const isOdd =
        (known.types.size > 0 && !known.types.has(typesOf(play.args))) ||
        (JUNK.test(attempt.json) && !JUNK.test(position.json)) ||
        !seatsOf(ctx).includes(after.ctx.currentPlayer);
      // Many games ignore an illegal move, where they should refuse it.
      if (isIdle || (play.args.length > 0 && (isSame || isOdd))) {
        if (!poor || (poor.isIdle && !isIdle)) poor = { play, isIdle };
        continue;
      }
      this.#idle = 0;
      if (known.types.size === 0) known.types.add(typesOf(play.args));
      if (move.pools) known.learn(play.args, move.pools);
      return this.#script ? [] : this.#chose(play, known);
    }

    if (this.#script && poor) return [];
    if (poor && (!poor.isIdle || (poor.play.args.length === 0 && this.#idle++ < MOST_IDLE))) {
      if (poor.play.args.length > 0)
        this.doubt ??= `${describeCall(poor.play)}, which may be no move`;
      return [poor.play];
    }
    if (!isThorough || poor || !position.hasTime()) {
      // Once a seat has moved, its board may be meant to end the turn.
      if (event) return [event];
      return numMoves > 0 ? this.events(ctx, ['endTurn']).slice(0, 1) : [];
    }
    if (throws.length === 0 || numMoves > 0 || event) return undefined;
    // No guess is to blame, since a player has nothing else to send.
    for (const [issue, play] of throws) position.report(issue, play);
    return [];
  }

  #chose(play: Play, known?: KnownMove): Play[] {
    if (known?.trustsArguments)
      this.doubt ??= `${describeCall(play)}, which does not check its arguments`;
    return [play];
  }

  /** Gives each move a run of guesses, in a random order, again and again. */
  *#inTurns(open: OpenMove[]): Generator<OpenMove> {
    // One that has never been accepted comes early, until it has had its chance.
    const weighted = (move: OpenMove): [OpenMove, number] => {
      const isNew = move.known.types.size === 0 && move.known.tries < MOST_GUESSES / 4;
      return [move, isNew ? 1 : this.#weights.get(move.name)!];
    };
    for (let left = open; left.length > 0;) {
      const move = pickWeighted(left.map(weighted), this.#random)!;
      for (let count = move.known.slots.length > 0 ? this.#patience : 1; count > 0; count--)
        yield move;
      left = left.filter((each) => each !== move);
      if (left.length === 0) left = open.filter(({ known }) => known.slots.length > 0);
    }
  }

  /** Nothing if the guess was spent on finding out what the move reads of its arguments. */
  #guess({ json, views, attempt }: Position, move: OpenMove): Play | undefined {
    const { name, playerID, known } = move;
    const { slots, accepted } = known;
    const random = this.#random;
    const playOf = (args: unknown[]): Play => ({ type: 'move', name, args, playerID });
    known.tries++;
    if (slots.length === 0) return playOf([]);
    const pools = (move.pools ??= this.#knowledge
      .pools(parseState(views.get(playerID) ?? json), playerID)
      .set('literal', known.strings));
    if (accepted.length > 0 && random() < 0.1) return playOf(pick(accepted, random));
    if (accepted.length > 0 && move.tries++ === 0 && random() < this.#habit)
      return playOf(accepted.at(-1)!);

    const isProbe = known.tries < 8 || known.tries % 20 === 0;
    const boldness = Math.min(1, move.tries++ / 100) ** 2 * pick([0, 1], random);
    const step = pick([0, 0, 1, 2], random);
    const draw: Draw = { pools, random, boldness, isProbe, step, earlier: new Map() };
    const left = known.isVariadic ? Math.floor(4 * random()) : 0;
    const play = playOf(slots.slice(0, slots.length - left).map((slot) => slot.draw(draw)));
    if (!isProbe) return play;
    attempt(play, (args) => args.map((arg, index) => slots[index].spy(arg)));
    return undefined;
  }

  /** Tries a play, and reports how it fails. */
  #try(position: Position, play: Play, known?: KnownMove): Attempt {
    const attempt = position.attempt(play);
    if (attempt.type === 'refused' && !attempt.stack) return attempt;
    const isInMove = attempt.type === 'threw' && attempt.isInMove;
    // Most guesses may throw, and to read each one's stack is slow.
    if (isInMove && this.#thrown.size === this.#thrown.add(play.name).size) return attempt;
    if (known && !isInMove && known.nonsenseRounds < NONSENSE_ROUNDS) {
      const made = 'json' in attempt ? attempt.json : undefined;
      const harmless = [contentText(position.json), made && contentText(made)];
      if (harmless[0] !== harmless[1]) {
        known.nonsenseRounds++;
        if (trustsArguments(play, harmless, position.attempt, position.report))
          known.trustsArguments = true;
      }
    }
    const issue = issueOf(attempt, play);
    const types = typesOf(play.args);
    const isUsual = known?.types.size ? known.types.has(types) : !/object|boolean/.test(types);
    // A move may check its index against only one end of a list.
    const isOutside =
      play.args.length > 0 &&
      attempt.type === 'not-json' &&
      /undefined|named/.test(attempt.fault.found);
    const isGuess = isInMove || !isUsual || isOutside || known?.trustsArguments;
    if (issue) position.report(issue, play, isGuess);
    return attempt;
  }
}
