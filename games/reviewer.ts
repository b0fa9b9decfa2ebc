/** Analyses the positions and judges the moves of any game that has an `Analyst`. */

import type { Ctx, PlayerID } from 'boardgame.io';
import type { Analyst, Effort, Evaluation, Judgement } from './analyst';
import { faultOf, type Grade } from './grades';
import { readOutcome } from './outcome';
import { winnersOf, type Move, type Position } from './traits';

/** A position's evaluation, with the best play from it. `line` starts with `best`. */
export type Analysis<Found extends Evaluation = Evaluation> = Found & { line: Move[] };

/** A match that is over has no move to make, and its result as `chance`. */
export interface FinalAnalysis {
  seat: PlayerID;
  best: undefined;
  chance: number;
  line: [];
}

export interface MoveReview<
  Found extends Evaluation = Evaluation,
  Comment = unknown,
> extends Judgement<Comment> {
  seat: PlayerID;
  move: Move;
  /** The position that the move was made in. */
  before: Found & { practical: number };
  /** It lies below `before.practical` by `loss` exactly, so that a graph and a grade agree. */
  practical: number;
  /** Absent where `loss` is. */
  grade?: Grade;
  /** For a move at fault, the better one and the best play after it. Otherwise empty. */
  line: Move[];
  endsRound: boolean;
}

/**
 * Judging a move looks further than evaluating the position did, so it has the last word on how the
 * mover stood: as much better as the move lost.
 */
function practicalBefore(found: Evaluation, after: number, loss?: number): number {
  const estimate = found.practical ?? found.chance;
  if (loss === undefined) return estimate;
  return loss > 0 ? after + loss : Math.min(estimate, after);
}

/** A review asks again only for positions near the one that it has reached. */
const MOST_REMEMBERED = 500;

/** Whatever it is given is checked first. `where` names that input in an error. */
export class Reviewer<G = unknown, Found extends Evaluation = Evaluation, Comment = unknown> {
  readonly #analyst: Analyst<G, Found, Comment>;
  readonly #remembered = new Map<string, Found>();

  constructor(analyst: Analyst<G, Found, Comment>) {
    this.#analyst = analyst;
  }

  analyse(position: Position, effort: Effort = 'full'): Analysis<Found> | FinalAnalysis {
    const G = this.#stateOf(position, 'position');
    const ctx: Partial<Ctx> = position.ctx;
    const { numPlayers = 2, currentPlayer: seat = '0' } = ctx;
    const gameover: unknown = ctx.gameover ?? this.#analyst.outcomeOf(G);
    if (gameover !== undefined) {
      const outcome = readOutcome({ gameover, numPlayers });
      const winners = outcome ? winnersOf(outcome) : [];
      const chance = winners.length === 0 ? 0.5 : Number(winners.includes(seat));
      return { seat, best: undefined, chance, line: [] };
    }
    const found = this.#evaluate(G, effort);
    return { ...found, line: this.#lineFrom(G, found.best) };
  }

  /** Throws unless this is a position of the game. */
  check(position: Position, where: string): void {
    this.#stateOf(position, where);
  }

  /** Judges the move that led from one position to the next. */
  judge(
    from: Position,
    to: Position & { move?: Move },
    where = 'step',
  ): MoveReview<Found, Comment> {
    const G = this.#stateOf(from, `the position before ${where}`);
    const next = this.#stateOf(to, where);
    const move = this.#legalMove({ G, ctx: from.ctx }, to.move, where);
    // Parsing puts a state's fields in one order, by which it is known when it comes up again.
    const evaluate = (state: G): Found =>
      this.#evaluate(this.#stateOf({ G: state, ctx: from.ctx }, where), 'review');

    const before = evaluate(G);
    const judgement = this.#analyst.judge({ G, move, next }, evaluate);
    const { chance, practical = chance } = judgement;
    const loss = judgement.loss && Math.max(0, Math.min(judgement.loss, 1 - practical));
    const fault = faultOf(loss);
    const isBest = JSON.stringify(move) === JSON.stringify(before.best);
    return {
      ...judgement,
      seat: before.seat,
      move,
      before: { ...before, practical: practicalBefore(before, practical, loss) },
      practical,
      ...(loss !== undefined && { loss, grade: fault ?? (isBest ? 'best' : 'good') }),
      line: fault ? this.#lineFrom(G, before.best) : [],
      endsRound: this.#analyst.endsRound(next),
    };
  }

  #stateOf(position: Position | undefined, where: string): G {
    if (typeof position?.ctx !== 'object' || position.ctx === null) {
      throw new TypeError(`Cannot analyse ${where}: expected { G, ctx }`);
    }
    const parsed = this.#analyst.parseState(position.G, position.ctx.numPlayers ?? 2);
    if ('value' in parsed) return parsed.value;
    const { field } = parsed.error;
    const path = field === 'numPlayers' ? 'ctx.numPlayers' : field ? `G.${field}` : 'G';
    throw new TypeError(`Cannot analyse ${where}: ${path} is missing or wrong`);
  }

  #legalMove(position: Position<G>, given: Move | undefined, where: string): Move {
    if (typeof given?.name !== 'string' || !Array.isArray(given.args)) {
      throw new TypeError(`Cannot analyse ${where}: its move is not { name, args }`);
    }
    const { table } = this.#analyst.game;
    const problem = this.#analyst.moveNames.includes(given.name)
      ? table?.checkMove?.(position, given)
      : { message: `the game has no move "${given.name}"` };
    if (problem) {
      throw new RangeError(`Cannot analyse ${where}: its move is illegal (${problem.message})`);
    }
    return { name: given.name, args: table?.usedArgs?.(given) ?? given.args };
  }

  #evaluate(G: G, effort: Effort): Found {
    if (effort !== 'review') return this.#analyst.evaluate(G, effort);
    if (this.#remembered.size > MOST_REMEMBERED) this.#remembered.clear();
    const key = JSON.stringify(G);
    const found = this.#remembered.get(key) ?? this.#analyst.evaluate(G, effort);
    this.#remembered.set(key, found);
    return found;
  }

  #lineFrom(G: G, first: Move): Move[] {
    const analyst = this.#analyst;
    const line = [first];
    let state = analyst.play(G, first);
    while (line.length < analyst.lineLength && !analyst.endsRound(state)) {
      const { best } = analyst.evaluate(state, 'line');
      line.push(best);
      state = analyst.play(state, best);
    }
    return line;
  }
}
