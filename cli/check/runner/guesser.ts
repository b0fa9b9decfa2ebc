// Finds moves in a game that does not list them, by trying guesses until one is accepted.
//
// A guess may be one that no board would send, so what goes wrong is a fault only if no guess is to
// blame. Each move is therefore sent nonsense too. If it takes that, it trusts its arguments, and
// nothing that follows it in a match is certain.

import type { Ctx, PlayerID, State } from 'boardgame.io';
import { PASSING_EVENTS } from '../../../games/events';
import { pick, seededRandom, type Random } from '../../../games/random';
import { seatsOf, seatsToMove } from '../../../games/traits';
import type { ExportedStep } from '../../../protocol/export';
import { callKey, describeCall, type Issue, type Play } from '../jobs';
import {
  describeParameter,
  MOST_REMEMBERED,
  pickWeighted,
  poolsOf,
  Slot,
  stringsIn,
  type Draw,
  type Pools,
} from './arguments';
import { issueOf, type Report } from './issues';
import { parseState, type Attempt, type Rules } from './rules';
import { isContainer, leavesOf, mapValues, pathTo } from './values';

/** In one position: before giving up, and before settling for an event or a guess that looks wrong. */
const MOST_GUESSES = 6000;
const GUESSES_TO_SETTLE = 400;
/** A move is sent nonsense the first few times that it is accepted. */
const NONSENSE_ROUNDS = 3;
/** Moves in a row that change nothing. */
const MOST_IDLE = 5;

/** What a wrong argument leaves in a text or a key. */
const JUNK = /\[object Object]|undefined|NaN/;

/** What has been learned of one move, over all matches. */
interface KnownMove {
  slots: Slot[];
  /** It has `...args`, so their number is a guess too. */
  isVariadic: boolean;
  strings: string[];
  accepted: unknown[][];
  /** The types of the arguments that it accepted first, or that a person sent. */
  types: Set<string>;
  tries: number;
  nonsenseRounds: number;
  trustsArguments?: boolean;
}

const typesOf = (args: unknown[]): string => args.map((arg) => typeof arg).join();

/** The names of a function's parameters. Unlike its `length`, they include those with a default. */
function parametersOf(source: string): string[] {
  let text = source.replace(/^[^(]*=>[^]*/, '(context)').replace(/^[^(]*\(/, '');
  // Empties the brackets from the inside out, so that the list's own is the first to close.
  for (let depth = 0; depth < 4; depth++) text = text.replace(/[([{][^()[\]{}]*[)\]}]/g, '_');
  const list = text.split(')')[0].split(',');
  return list.map((each) => each.split('=')[0].trim()).filter(Boolean);
}

function replaceLeaf(value: unknown, at: string, leaf: unknown, path = ''): unknown {
  if (!isContainer(value)) return path === at ? leaf : value;
  return mapValues(value, (member, key) => replaceLeaf(member, at, leaf, pathTo(path, key)));
}

/** What the rules keep: `G`, and the state of the game's own plugins. */
export function contentOf({ G, plugins }: Pick<State, 'G' | 'plugins'>) {
  const { random: _random, log: _log, events: _events, ...own } = plugins;
  return { G, plugins: own };
}

const placeOf = ({ turn, phase, activePlayers, gameover }: Ctx): string =>
  JSON.stringify([turn, phase, activePlayers, gameover]);

/** What is known of a game's moves. It grows with every match. */
export class Knowledge {
  readonly rules: Rules;
  /** Those in the author's files. */
  #strings: string[] = [];
  readonly #moves = new Map<unknown, KnownMove>();

  constructor(rules: Rules) {
    this.rules = rules;
  }

  /** Nothing if the seat does not have that move now. */
  move(ctx: Ctx, { name, playerID }: Pick<Play, 'name' | 'playerID'>): KnownMove | undefined {
    const move = this.rules.game.rules.flow.getMove(ctx, name, playerID);
    const method = typeof move === 'object' ? move?.move : move;
    if (!method) return undefined;
    if (!this.#moves.has(method)) {
      const source = String(method);
      const all = parametersOf(source);
      const isVariadic =
        all.at(-1)?.startsWith('...') || /\barguments\b|\[native code]/.test(source);
      const names = [
        ...all.slice(this.rules.ownParameters).filter((each) => !each.startsWith('...')),
        ...(isVariadic ? ['', '', ''] : []),
      ];
      const slots = names.map((each) => new Slot(describeParameter(each, source)));
      const learned = { accepted: [], types: new Set<string>(), tries: 0, nonsenseRounds: 0 };
      this.#moves.set(method, { slots, isVariadic, strings: stringsIn(source), ...learned });
    }
    return this.#moves.get(method);
  }

  pools(view: State, seat: PlayerID): Pools {
    return poolsOf(contentOf(view), seat, seatsOf(view.ctx)).set('source', this.#strings);
  }

  learn(move: KnownMove, args: unknown[], pools: Pools): void {
    // The earliest stay, since they may be a person's.
    move.accepted.splice(MOST_REMEMBERED, 1, args);
    args.forEach((arg, index) => move.slots[index]?.learn(arg, pools));
  }

  /** Learns from a match that people played, or from the text of the author's files. */
  study(steps: ExportedStep[], source?: string): void {
    if (source) this.#strings = stringsIn(source);
    for (const [index, { play, state: after }] of steps.entries()) {
      const before = steps[index - 1]?.state as State | undefined;
      const move = before && after && play?.type === 'move' && this.move(before.ctx, play);
      if (!move) continue;
      move.types.add(typesOf(play.args));
      this.learn(move, play.args, this.pools(before, play.playerID));
    }
  }
}

/** A position, and the means to try plays in it. */
export interface Position {
  json: string;
  views: Map<PlayerID | null, string>;
  attempt: (play: Play, spy?: (args: unknown[]) => unknown[]) => Attempt;
  /** With the play that fails. */
  report: Report;
  hasTime(): boolean;
}

export interface Search {
  play?: Play;
  /** No open move has arguments, and the game refuses them all. */
  hasNoMove?: boolean;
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

  constructor(knowledge: Knowledge, seed: string | number, script?: Play[]) {
    const random = seededRandom(`${seed}/guesses`);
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

  search(position: Position): Search {
    const state = parseState(position.json);
    const { ctx } = state;
    const numMoves = ctx.numMoves ?? 0;
    const seats = seatsToMove(ctx);
    const open = seats.flatMap((playerID) =>
      [...this.#weights.keys()].flatMap((name): OpenMove[] => {
        const known = this.#knowledge.move(ctx, { name, playerID });
        return known ? [{ name, playerID, known, tries: 0 }] : [];
      }),
    );
    const isThorough = open.every(({ known }) => known.slots.length === 0);
    this.isThorough &&= isThorough;

    // A script from which plays were cut may have a play for a seat whose turn has shifted.
    for (let next; (next = this.#script?.shift());) {
      const play = { ...next, playerID: seats.includes(next.playerID) ? next.playerID : seats[0] };
      const known = play.type === 'move' ? this.#knowledge.move(ctx, play) : undefined;
      if (this.#try(position, play, known).type === 'state') return this.#chose(play, known);
    }
    if (this.#script && !isThorough) return {};
    const events = this.events(ctx, numMoves >= this.#longTurn ? ['endTurn'] : []);
    const event = events.length > 0 ? pick(events, this.#random) : undefined;
    if (event && numMoves > 0 && this.#random() < 0.2) return { play: event };

    const tried = new Set<string>();
    const throws: [Issue, Play][] = [];
    const content = JSON.stringify(contentOf(state));
    let poor: { play: Play; known: KnownMove; isIdle: boolean } | undefined;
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
        if (!poor || (poor.isIdle && !isIdle)) poor = { play, known, isIdle };
        continue;
      }
      this.#idle = 0;
      if (known.types.size === 0) known.types.add(typesOf(play.args));
      if (move.pools) this.#knowledge.learn(known, play.args, move.pools);
      return this.#script ? {} : this.#chose(play, known);
    }

    if (this.#script && poor) return {};
    if (poor && (!poor.isIdle || (poor.play.args.length === 0 && this.#idle++ < MOST_IDLE))) {
      if (poor.play.args.length > 0)
        this.doubt ??= `${describeCall(poor.play)}, which may be no move`;
      return { play: poor.play };
    }
    if (!isThorough || poor || !position.hasTime()) {
      // Once a seat has moved, its board may be meant to end the turn.
      return { play: event ?? (numMoves > 0 ? this.events(ctx, ['endTurn'])[0] : undefined) };
    }
    if (throws.length === 0 || numMoves > 0 || event) return { hasNoMove: true };
    // No guess is to blame, since a player has nothing else to send.
    for (const [issue, play] of throws) position.report(issue, play);
    return {};
  }

  #chose(play: Play, known?: KnownMove): Search {
    if (known?.trustsArguments)
      this.doubt ??= `${describeCall(play)}, which does not check its arguments`;
    return { play };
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
    if (known && !isInMove && known.nonsenseRounds < NONSENSE_ROUNDS)
      this.#sendNonsense(position, play, known, attempt);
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

  /** Sends a play that the move took again, with nonsense for one of its values. */
  #sendNonsense(position: Position, play: Play, known: KnownMove, usual: Attempt): void {
    const resultOf = (json?: string) => json && JSON.stringify(contentOf(parseState(json)));
    const harmless = [position.json, 'json' in usual ? usual.json : undefined].map(resultOf);
    if (harmless[0] === harmless[1]) return;
    known.nonsenseRounds++;
    const leaves = [...leavesOf(play.args)].filter(([, leaf]) => typeof leaf !== 'boolean');
    // A list or an object of which no value is checked may not even have the right shape.
    let isChecked = !play.args.some(isContainer);
    for (const [path, leaf] of leaves.slice(0, 6)) {
      const send = (nonsense: unknown): Play | undefined => {
        const sent = { ...play, args: replaceLeaf(play.args, path, nonsense) as unknown[] };
        const attempt = position.attempt(sent);
        isChecked ||= attempt.type !== 'state';
        if (attempt.type === 'state')
          return harmless.includes(resultOf(attempt.json)) ? undefined : sent;
        if (attempt.type === 'refused') return undefined;
        position.report(issueOf(attempt, sent)!, sent, true);
        known.trustsArguments ||=
          !isContainer(nonsense) && !(attempt.type === 'threw' && attempt.isInMove);
        return undefined;
      };
      const [low, high] = (typeof leaf === 'number' ? [-1000, 1000] : ['nonsense']).map(send);
      known.trustsArguments ||= Boolean(low ?? high);
      // Any number or text may be meant, as a coordinate or a name. A bound on one side only is not.
      const plain =
        send({ nonsense: true }) ?? (typeof leaf === 'number' && !high ? low : undefined);
      const message = `A player could send this: ${plain && describeCall(plain)} is accepted, though it is nonsense`;
      if (plain) position.report({ kind: 'guess', id: `nonsense ${play.name}`, message }, plain);
    }
    known.trustsArguments ||= !isChecked;
  }
}
