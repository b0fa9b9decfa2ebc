/** Checks one step that comes from a file or from browser storage, before anything draws it. */
import type { Ctx } from 'boardgame.io';
import * as v from 'valibot';
import { badField, integerIn, parseWith, type FieldProblem, type Parsed } from '../../games/parse';
import { isLevel } from '../../games/strategy';
import { nestsWithin } from '../../protocol/json';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import type { Step } from '../../protocol/record';
import type { GameView } from '../games/contract';

const name = v.pipe(v.string(), v.maxLength(100));
const count = integerIn(0, Number.MAX_SAFE_INTEGER);

/** Far above the host's own limit on names, which its owner may raise. */
const MAX_NAME_LENGTH = 1000;

/** A game's own list of seats, such as its order of play, may name one many times. */
const MAX_LISTED_SEATS = 1000;

export const playerSchema = v.object({
  name: v.optional(v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH))),
  bot: v.optional(v.custom<number>(isLevel)),
});

/** Every field that the site or boardgame.io's turn order reads. `G` is for the game to check. */
function stepSchema(numPlayers: number) {
  const seat = v.picklist(Array.from({ length: numPlayers }, (_, id) => `${id}`));
  const order = v.array(v.union([seat, integerIn(0, numPlayers - 1)]));
  const action = v.object({ name, args: v.array(v.unknown()), playerID: seat });
  const stages = v.nullable(v.record(seat, v.nullable(name)));
  const moveCounts = v.nullish(v.record(seat, count));
  const ctx = v.object({
    numPlayers: v.literal(numPlayers),
    turn: count,
    currentPlayer: seat,
    playOrder: v.pipe(order, v.nonEmpty(), v.maxLength(MAX_LISTED_SEATS)),
    playOrderPos: integerIn(-1, MAX_LISTED_SEATS - 1),
    phase: v.nullable(name),
    activePlayers: stages,
    _activePlayersMinMoves: moveCounts,
    _activePlayersMaxMoves: moveCounts,
    _activePlayersNumMoves: moveCounts,
    _prevActivePlayers: v.optional(v.array(v.looseObject({ activePlayers: stages }))),
    _nextActivePlayers: v.optional(v.unknown()),
    numMoves: v.optional(count),
    // A game may end with any value. The site reads it only through `readOutcome`.
    gameover: v.optional(v.unknown()),
  });
  return v.object({
    move: v.optional(action),
    event: v.optional(action),
    redact: v.optional(v.boolean()),
    hidesName: v.optional(v.literal(true)),
    standIn: v.optional(v.literal(true)),
    player: v.optional(playerSchema),
    G: v.unknown(),
    ctx: v.pipe(
      ctx,
      v.transform((fields) => fields as Ctx),
    ),
    plugins: v.optional(v.record(name, v.object({ data: v.optional(v.unknown()) }))),
  });
}

/** Makes a parser for the steps of one match. It keeps only the fields that a step has. */
export function makeStepParser(
  view: Pick<GameView, 'parseState'>,
  numPlayers: number,
): (input: unknown) => Parsed<Step, FieldProblem> {
  const schema = stepSchema(numPlayers);
  return (input) => {
    const step = parseWith(schema, input);
    if ('error' in step) return step;
    const tooDeep = Object.entries(step.value).find(
      ([, value]) => !nestsWithin(value, DEFAULT_LIMITS.nesting),
    );
    if (tooDeep) return badField(tooDeep[0]);
    const { winners } = Object(step.value.ctx.gameover) as { winners?: unknown };
    if (Array.isArray(winners) && winners.length > MAX_LISTED_SEATS)
      return badField('ctx.gameover.winners');
    const G = view.parseState(step.value.G, numPlayers);
    if ('error' in G) return badField(G.error.field ? `G.${G.error.field}` : 'G');
    return { value: { ...step.value, G: G.value } as Step };
  };
}
