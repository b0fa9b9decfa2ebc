// When a seat may use boardgame.io's undo. boardgame.io allows it within a turn, whatever the move
// has shown. Here it must also give nothing away: no dice were thrown, and nothing hidden was seen.
// A move that has `undoable` decides that for itself.

import type { Game, PlayerID, State } from 'boardgame.io';
import { CreateGameReducer, ProcessGameConfig } from 'boardgame.io/internal';
import { hasSecrets, seenOf } from '../games/secrets';
import { seatsToMove, type Problem } from '../games/traits';
import type { SeatPlay } from './export';
import { asJson } from './json';
import { revealsValues, seesAll, uncoversPlace, trackReads, type Path } from './secret-reads';
import { toReducerAction, withMoveSpy, type MoveSpy, type NamedPlay } from './trials';

const MESSAGES = {
  'undo-disabled': 'The game has disableUndo',
  'undo-nothing': 'The seat has no move in this turn to undo or redo',
  'undo-shared': 'There is no undo or redo while several players are active',
  'undo-final': 'The game does not let that move be undone',
  'undo-chance': 'That move threw dice or shuffled, so it stands',
  'undo-secret': 'That move may have shown something hidden, so it stands',
};

export type UndoProblem = Problem<keyof typeof MESSAGES>;

export function undoProblem(code: UndoProblem['code']): UndoProblem {
  return { code, message: MESSAGES[code] };
}

/** Why there can be no undo or redo in this state at all, as on the stock server. */
export function whyNoUndo(game: Game, { ctx }: Pick<State, 'ctx'>): UndoProblem | undefined {
  if (game.disableUndo) return undoProblem('undo-disabled');
  return seatsToMove(ctx).length > 1 ? undoProblem('undo-shared') : undefined;
}

/** What a play does on the way to its result, as seen by making it again. */
interface Trace {
  usedMathRandom: boolean;
  /** The places in `G` that the move read. Only in a game with secrets. */
  reads: Path[];
  /** `G` as the move left it, before any hook. */
  G: unknown;
}

function traceOf(game: Game, before: State, play: NamedPlay) {
  const trace: Trace = { usedMathRandom: false, reads: [], G: before.G };
  const noteReads: MoveSpy = (given, makeMove) => {
    const reads: Path[] = [];
    const G = trackReads(asJson(given), reads);
    const result = makeMove(G);
    trace.reads = [...reads];
    return (trace.G = asJson(result ?? G));
  };
  const rules = hasSecrets(game) ? withMoveSpy(game, noteReads) : { ...game };

  const { random } = Math;
  Math.random = () => ((trace.usedMathRandom = true), random());
  try {
    CreateGameReducer({ game: rules })(asJson(before), toReducerAction(play));
    return trace;
  } finally {
    Math.random = random;
  }
}

function showsSecret(game: Game, before: State, after: State, seat: PlayerID, trace: Trace) {
  // What a plugin or a hook reads cannot be followed.
  if (game.plugins?.some(({ playerView }) => playerView)) return true;
  if (JSON.stringify(trace.G) !== JSON.stringify(after.G)) return true;
  const [viewBefore, viewAfter] = [before, after].map(
    ({ ctx }) =>
      (G: unknown) =>
        seenOf(game, { G, ctx }, seat),
  );
  const states = [before.G, after.G];
  return (
    revealsValues(states, [viewBefore(before.G), viewAfter(after.G)]) ||
    uncoversPlace(states, [viewBefore, viewAfter]) ||
    !seesAll(before.G, trace.reads, viewBefore)
  );
}

/** Why undoing `play`, which led from `before` to `after`, would give its player something. */
export function whyUndoIsUnfair(
  game: Game,
  before: State,
  after: State,
  play: SeatPlay,
): UndoProblem | undefined {
  if (!('name' in play)) return undefined;
  const { flow } = ProcessGameConfig({ ...game });
  const move = play.type === 'move' && flow.getMove(before.ctx, play.name, play.playerID);
  if (move && typeof move === 'object' && move.undoable !== undefined) return undefined;

  const [diceBefore, diceAfter] = [before, after].map(({ plugins }) => plugins.random?.data);
  if (JSON.stringify(diceBefore) !== JSON.stringify(diceAfter)) return undoProblem('undo-chance');
  try {
    const trace = traceOf(game, before, play);
    if (trace.usedMathRandom) return undoProblem('undo-chance');
    if (!hasSecrets(game) || !showsSecret(game, before, after, play.playerID, trace)) return;
  } catch {
    // What cannot be followed is taken to have shown something.
  }
  return undoProblem('undo-secret');
}
