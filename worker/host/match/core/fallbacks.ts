// The moves that the host makes for a seat that runs out of time, resigns or leaves.

import type { PlayerID } from 'boardgame.io';
import type { Play } from '../../../../protocol/frames';
import { asJson } from '../../../../protocol/json';
import { outOf, type OutReason } from '../../../../protocol/table';
import { isBot, type MatchState, type StoredStep } from './model';
import { viewOf } from './views';

/** The game's move for a seat, chosen from only what that seat may see. It may well throw. */
export function fallbackPlay({ game, step }: MatchState, seat: PlayerID, reason: OutReason): Play {
  const { onTimeout, onResign, onLeave } = game.table;
  const fallback = { time: onTimeout, resignation: onResign, abandonment: onLeave }[reason];
  const { G, ctx } = viewOf(game, step, seat).state;
  const chosen =
    typeof fallback === 'function' ? fallback(asJson({ G, ctx, playerID: seat })) : fallback;
  if (typeof chosen !== 'object' || !chosen) {
    throw new Error(`The game's table gives no move for seat ${seat}`);
  }
  const common = { args: asJson(chosen.args ?? []), stateID: step.state._stateID };
  return 'move' in chosen
    ? { type: 'move', name: chosen.move, ...common }
    : { type: 'event', name: chosen.event, ...common };
}

/** The counts that bound the host's moves for others, once `seat` has played or been played for. */
export function standInCounts(
  { header, step }: MatchState,
  seat: PlayerID,
  standIn: boolean,
): Pick<StoredStep, 'missed' | 'unattended'> {
  const { missed, unattended } = step;
  if (isBot(header, seat)) return { missed, unattended: unattended && unattended + 1 };
  if (!standIn) return { missed: missed?.filter((late) => late !== seat) };
  return {
    missed: outOf(header, seat) ? missed : [...(missed ?? []), seat],
    unattended: (unattended ?? 0) + 1,
  };
}
