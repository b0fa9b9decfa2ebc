// Endings that the table, not the game, brings about.

import type { PlayerID } from 'boardgame.io';
import { asJson } from '../../../protocol/json';
import type { TableReason } from '../../../protocol/table';
import { remainingAt } from './clock';
import { sidesIn, type MatchChange, type MatchState } from './model';

/**
 * Adds a last step that keeps the position and sets `ctx.gameover`. With no winners it is a draw.
 * `by` is the seat that resigned or aborted.
 */
export function endMatch(
  match: MatchState,
  reason: TableReason,
  winners: PlayerID[],
  now: number,
  by?: PlayerID,
): MatchChange {
  const { game, step } = match;
  const { G, ctx, _stateID: from } = step.state;
  const result = winners.length > 0 ? { winner: winners[0] } : { draw: true };
  const gameover = asJson({ ...game.table.standing?.(G), ...result, winners, reason, by });
  return {
    step: {
      state: { ...step.state, ctx: { ...ctx, gameover }, _stateID: from + 1 },
      log: [],
      link: { origin: from + 1, from },
      at: now,
      readyAt: now,
      moved: step.moved,
      begun: step.begun,
      remainingMs: remainingAt(match, now),
    },
  };
}

/** Ends the match with a win for every side but this one. */
export function loseMatch(
  match: MatchState,
  reason: TableReason,
  side: number,
  now: number,
  by?: PlayerID,
): MatchChange {
  const winners = sidesIn(match).toSpliced(side, 1).flat();
  return endMatch(
    match,
    reason,
    winners.sort((a, b) => Number(a) - Number(b)),
    now,
    by,
  );
}
