// A person gives up their seat. Nobody may come to play a hand that the leaver has seen, so a seat
// with secrets is dealt anew before the first move, and after it is not given to another person.

import type { PlayerID } from 'boardgame.io';
import type { Limits } from '../../../../protocol/limits';
import { outOf } from '../../../../protocol/table';
import { remainingAt } from './clock';
import { dropOut } from './dropouts';
import { abortMatch } from './endings';
import { statusOf, type MatchChange, type MatchState, type StoredStep } from './model';
import { reduceLeave } from './reduce';
import { isUnplayed, vacateSeat } from './seats';
import { firstStep } from './setup';
import { toStored } from './size';
import { viewOf } from './views';

function valuesIn(value: unknown): unknown[] {
  return typeof value === 'object' && value ? Object.values(value).flatMap(valuesIn) : [value];
}

/** Whether a new deal must give the seat the same secret again, as one from `setupData` does. */
function repeatsSecret({ game, header, step }: MatchState, dealt: StoredStep, seat: PlayerID) {
  const usesDice = dealt.state.plugins.random.data.prngstate !== undefined;
  if (usesDice && game.rules.seed === undefined) return false;
  if (JSON.stringify(dealt.state.G) !== JSON.stringify(step.state.G)) return false;
  const seats = Object.keys(header.seats);
  const seenBy = (viewer: PlayerID) => valuesIn(viewOf(game, dealt, viewer).state.G);
  const known = new Set([...seats.filter((id) => id !== seat).flatMap(seenBy), seat, Number(seat)]);
  return seenBy(seat).some((value) => !known.has(value));
}

/**
 * The step in which boardgame.io takes a seat out of its turn order, and calls `onPlayerLeave`. There
 * is none up to 0.50.2, or where the table deals with a leaver: by `onLeave`, or before the first move.
 */
export function removePlayer(
  match: MatchState,
  seat: PlayerID,
  now: number,
  limits: Limits,
): MatchChange {
  const { game, header, step } = match;
  const isForTable = game.table.onLeave !== undefined || (!game.permissive && isUnplayed(match));
  if (!('processPlayerLeave' in game.rules) || isForTable || outOf(header, seat)) return {};
  const result = statusOf(match) !== 'over' && reduceLeave(match, seat);
  if (!result) return {};
  const { moved, begun, state } = step;
  const link = { origin: result._stateID, from: state._stateID };
  const times = { at: now, readyAt: now, remainingMs: remainingAt(match, now) };
  return { step: { ...toStored(result, limits), link, moved, begun, ...times } };
}

/** What comes before leaving a refereed match, in which nobody else may take the seat. */
export function forfeitSeat(match: MatchState, seat: PlayerID, now: number): MatchChange {
  const isOwed = match.header.refereed && statusOf(match) !== 'over' && !outOf(match.header, seat);
  return isOwed ? dropOut(match, [seat], 'resignation', now) : {};
}

/** `seed` is for the new deal, if there is one. `by` is the seat that wants this one free. */
export function leaveSeat(
  match: MatchState,
  seat: PlayerID,
  { seed, now, by }: { seed: string; now: number; by: PlayerID },
  limits: Limits,
): MatchChange {
  const { game, header } = match;
  const vacated = vacateSeat(match, seat, now, by !== seat || undefined);
  const after = { ...match, ...vacated };
  if (statusOf(match) === 'over' || outOf(header, seat)) return vacated;

  if (isUnplayed(match)) {
    if (!game.hasPrivateSeats || !game.hasSecrets || after.header.deserted) return vacated;
    const options = { numPlayers: header.seats.length, setupData: header.setupData };
    const { step } = firstStep(game, options, { seed, now }, limits);
    if (repeatsSecret(match, step, seat)) return { ...vacated, ...abortMatch(after, now, by) };
    return { ...vacated, step };
  }
  const hasFallback = game.fallbacks?.abandonment !== undefined;
  const goesOut = game.hasPrivateSeats || (hasFallback && statusOf(match) === 'playing');
  return goesOut ? { ...vacated, ...dropOut(after, [seat], 'abandonment', now) } : vacated;
}
