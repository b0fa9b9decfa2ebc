// A match's record: the steps that lead to its present position, as a spectator may see them.

import { RECORD_VERSION, withPlayers, type MatchRecord, type Step } from '../../../protocol/record';
import type { HostedGame } from '../../hosted-game';
import type { MatchState, StoredStep } from './model';
import { viewOf } from './views';

function toRecordStep(game: HostedGame, step: StoredStep): Step {
  const { state, log } = viewOf(game, step, null);
  const { move: name, by: playerID } = step.link;
  const position = { G: state.G, ctx: state.ctx };
  if (name === undefined || playerID === undefined) return position;
  return { ...position, move: { name, args: log[0].action.payload.args ?? [], playerID } };
}

/** Follows the links back to the first step. Skips undos, redos and the steps that stay undone. */
function* lineOfPlay(latest: StoredStep, newestFirst: Iterable<StoredStep>): Generator<StoredStep> {
  let wanted: number | undefined = latest.link.origin;
  for (const step of newestFirst) {
    if (step.state._stateID !== wanted) continue;
    const isUndoOrRedo: boolean = step.link.origin !== wanted;
    if (!isUndoOrRedo) yield step;
    wanted = isUndoOrRedo ? step.link.origin : step.link.from;
  }
}

/** Runs no move, so that a match reads the same after its game's rules change. */
export function recordOf(match: MatchState, stepsNewestFirst: Iterable<StoredStep>): MatchRecord {
  const { game, header } = match;
  const line = Array.from(lineOfPlay(match.step, stepsNewestFirst), (stored) => ({
    ...toRecordStep(game, stored),
    stateID: stored.state._stateID,
  }));
  const { players, steps } = withPlayers(line.reverse(), header);
  return {
    format: 'tavolo-record',
    version: RECORD_VERSION,
    game: game.name,
    setupData: header.setupData,
    players,
    steps: steps.map(({ stateID, ...step }, index) =>
      stateID === index ? step : { ...step, stateID },
    ),
  };
}
