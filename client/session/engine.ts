import type { ActionShape, LogEntry, State } from 'boardgame.io';
import { InitializeGame } from 'boardgame.io/internal';
import type { Outcome, TableGame } from '../../games/traits';
import { RECORD_VERSION, type MatchRecord, type Step } from '../../protocol/record';
import type { GameView } from '../games/contract';

type Seating = Pick<MatchRecord, 'players' | 'setupData'>;

export function newRecord(game: TableGame, { players, setupData }: Seating): MatchRecord {
  const { G, ctx } = InitializeGame({ game, numPlayers: players.length, setupData });
  return {
    format: 'tavolo-record',
    version: RECORD_VERSION,
    game: game.name,
    setupData,
    players,
    steps: [{ G, ctx }],
  };
}

/** Gives back the bookkeeping that a record leaves out, so that boardgame.io can play on. */
export function stateAt(game: TableGame, steps: Step[], index: number): State {
  const { G, ctx } = steps[index];
  const { plugins } = InitializeGame({ game, numPlayers: ctx.numPlayers });
  return { G, ctx, plugins, _stateID: index, _undo: [], _redo: [] };
}

export function actionOf({
  name,
  args,
  playerID,
}: NonNullable<Step['move']>): ActionShape.MakeMove {
  return { type: 'MAKE_MOVE', payload: { type: name, args, playerID } };
}

/** Whether a step from outside, a file's or the debug panel's, makes sense in this game. */
export function canShow(view: GameView, step: Step, numPlayers: number): boolean {
  const { G, ctx, move } = step;
  try {
    view.writePosition(G);
    if (move) view.narrate(step);
    if (move && ctx.gameover !== undefined) view.explain(ctx.gameover as Outcome, G);
  } catch {
    return false;
  }
  return ctx.numPlayers === numPlayers && Number(ctx.currentPlayer) < numPlayers;
}

/** The log that the debug panel lists and replays. */
export function logOf(steps: Step[]): LogEntry[] {
  return steps.slice(1).flatMap(({ move }, before) => {
    const { turn, phase } = steps[before].ctx;
    return move ? { action: actionOf(move), _stateID: before, turn, phase } : [];
  });
}
