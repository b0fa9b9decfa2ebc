// What a game wants done for a seat that runs out of time, resigns or leaves, and the moves that the
// host makes for such a seat.

import type { PlayerID } from 'boardgame.io';
import type { Fallback } from '../../../../games/traits';
import type { Play } from '../../../../protocol/frames';
import { asJson } from '../../../../protocol/json';
import { outOf, type FallbackKind, type OutReason, type Table } from '../../../../protocol/table';
import type { HostedGame } from '../../hosted-game';
import { isBot, type MatchState, type StoredStep } from './model';
import { viewOf } from './views';

function fallbackOf({ table }: HostedGame, reason: OutReason): Fallback | undefined {
  return { time: table.onTimeout, resignation: table.onResign, abandonment: table.onLeave }[reason];
}

/** Nothing if the game does not say. */
export function fallbackKindOf(game: HostedGame, reason: OutReason): FallbackKind | undefined {
  const fallback = fallbackOf(game, reason);
  return fallback === undefined || typeof fallback === 'string' ? fallback : 'move';
}

/** Whether the match goes on without a seat to which this happens. */
export function playsOn(game: HostedGame, reason: OutReason): boolean {
  return (fallbackKindOf(game, reason) ?? 'end') !== 'end';
}

/** The table's `fallbacks`. */
export function fallbacksOf(game: HostedGame): Table['fallbacks'] {
  const time = fallbackKindOf(game, 'time');
  const resignation = fallbackKindOf(game, 'resignation');
  const abandonment = fallbackKindOf(game, 'abandonment');
  return (time ?? resignation ?? abandonment) && { time, resignation, abandonment };
}

/** The game's move for a seat, chosen from only what that seat may see. It may well throw. */
export function fallbackPlay({ game, step }: MatchState, seat: PlayerID, reason: OutReason): Play {
  const fallback = fallbackOf(game, reason);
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
