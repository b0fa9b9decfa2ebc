// A play that arrives after the match has moved on. It counts where its meaning is still clear, and
// is refused wherever it might do what its player cannot have meant.

import type { PlayerID } from 'boardgame.io';
import { keepsRole, onlyAdds } from '../../../../protocol/crossing';
import type { Play } from '../../../../protocol/frames';
import { playOf } from './export';
import type { MatchState, StepReader, StoredStep } from './model';
import { viewOf } from './views';

/** The most plays that can overtake one on its way: one for each seat of the largest table. */
const MAX_STEPS_BEHIND = 64;

/** Whether a play that was made on an earlier state, or in one go with others, means the same now. */
export function isStillMeant(
  { game, step: latest }: MatchState,
  seat: PlayerID,
  play: Play,
  read: StepReader,
): boolean {
  const from = play.follows?.stateID ?? play.stateID;
  const behind = latest.state._stateID - from;
  if (behind < 0 || behind > MAX_STEPS_BEHIND) return false;
  const steps = [...Array.from({ length: behind }, (_, index) => read(from + index)), latest];
  const plays = steps.map(playOf);
  const isOwn = (index: number): boolean =>
    index > 0 && plays[index]?.playerID === seat && !steps[index].link.standIn;
  // Otherwise one of the plays that it follows was refused.
  if (play.follows && [...steps.keys()].filter(isOwn).length !== play.follows.plays) return false;

  const seenAt = (step: StoredStep) => viewOf(game, step, seat).state;
  return steps.slice(1).every((after, before) => {
    const crossed = plays[before + 1];
    const wasOwn = isOwn(before + 1);
    if (wasOwn && play.follows) return true;
    if (!crossed || !('name' in crossed) || !('name' in play)) return false;
    if (!keepsRole(steps[before].state.ctx, after.state.ctx, seat)) return false;
    if (crossed.playerID === seat) {
      // The same play again is a double click. With no arguments, another can mean only one thing.
      const [one, other] = [crossed, play].map(({ name, args }) => JSON.stringify([name, args]));
      if (!wasOwn || one === other) return false;
      if (play.args.length === 0) return true;
    }
    return onlyAdds(seenAt(steps[before]), seenAt(after));
  });
}
