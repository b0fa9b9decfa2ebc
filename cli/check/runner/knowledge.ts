// What has been learned of a game's moves. It grows with every match.

import type { Ctx, PlayerID, State } from 'boardgame.io';
import { seatsOf } from '../../../games/traits';
import type { ExportedStep } from '../../../protocol/export';
import { describeParameter, MOST_REMEMBERED, poolsOf, Slot, stringsIn } from './arguments';
import type { Pools } from './arguments';
import { contentOf, type Rules } from './rules';

export const typesOf = (args: unknown[]): string => args.map((arg) => typeof arg).join();

/** The names of a function's parameters. Unlike its `length`, they include those with a default. */
function parametersOf(source: string): string[] {
  let text = source.replace(/^[^(]*=>[^]*/, '(context)').replace(/^[^(]*\(/, '');
  // Empties the brackets from the inside out, so that the list's own is the first to close.
  for (let depth = 0; depth < 4; depth++) text = text.replace(/[([{][^()[\]{}]*[)\]}]/g, '_');
  const list = text.split(')')[0].split(',');
  return list.map((each) => each.split('=')[0].trim()).filter(Boolean);
}

export class KnownMove {
  readonly slots: Slot[];
  /** It has `...args`, so their number is a guess too. */
  readonly isVariadic: boolean;
  readonly strings: string[];
  readonly accepted: unknown[][] = [];
  /** The types of the arguments that it accepted first, or that a person sent. */
  readonly types = new Set<string>();
  tries = 0;
  nonsenseRounds = 0;
  trustsArguments = false;

  /** The first `skipped` of its parameters are boardgame.io's. */
  constructor(source: string, skipped: number) {
    const all = parametersOf(source);
    this.isVariadic = all.at(-1)?.startsWith('...') || /\barguments\b|\[native code]/.test(source);
    const named = all.slice(skipped).filter((each) => !each.startsWith('...'));
    const names = this.isVariadic ? [...named, '', '', ''] : named;
    this.slots = names.map((name) => new Slot(describeParameter(name, source)));
    this.strings = stringsIn(source);
  }

  learn(args: unknown[], pools: Pools): void {
    // The earliest stay, since they may be a person's.
    this.accepted.splice(MOST_REMEMBERED, 1, args);
    args.forEach((arg, index) => this.slots[index]?.learn(arg, pools));
  }
}

export class Knowledge {
  readonly rules: Rules;
  readonly #strings: string[];
  readonly #moves = new Map<unknown, KnownMove>();

  /** `text` is that of the author's files. */
  constructor(rules: Rules, text: string) {
    this.rules = rules;
    this.#strings = stringsIn(text);
  }

  /** Nothing if the seat does not have that move now. */
  move(ctx: Ctx, name: string, seat: PlayerID): KnownMove | undefined {
    const { game, bundle } = this.rules;
    const move = game.rules.flow.getMove(ctx, name, seat);
    const method = typeof move === 'object' ? move?.move : move;
    if (method && !this.#moves.has(method)) {
      const skipped = bundle.version.startsWith('0.49.') ? 2 : 1;
      this.#moves.set(method, new KnownMove(String(method), skipped));
    }
    return this.#moves.get(method);
  }

  pools(view: State, seat: PlayerID): Pools {
    return poolsOf(contentOf(view), seat, seatsOf(view.ctx)).set('source', this.#strings);
  }

  /** Learns from a match that people played. */
  study(steps: ExportedStep[]): void {
    for (const [index, { play, state: after }] of steps.entries()) {
      const before = steps[index - 1]?.state as State | undefined;
      if (!before || !after || play?.type !== 'move') continue;
      const { name, args, playerID } = play;
      const move = this.move(before.ctx, name, playerID);
      move?.types.add(typesOf(args));
      move?.learn(args, this.pools(before, playerID));
    }
  }
}
