// The seats that the host plays, which are seated bots and seats that are out: whose turn it is,
// when the host should move, and which move it chooses.

import type { PlayerID } from 'boardgame.io';
import { readListed } from '../../../../games/listed';
import { seatsToMove } from '../../../../games/traits';
import { listsNothing, mayBotReact } from '../../../../protocol/awaited';
import type { Play } from '../../../../protocol/frames';
import { asJson } from '../../../../protocol/json';
import type { Limits } from '../../../../protocol/limits';
import { isPlaying, outOf, type BotFault, type OutSeat } from '../../../../protocol/table';
import { loseMatch } from './endings';
import { fallbackPlay } from './fallbacks';
import {
  occupantOf,
  standingOf,
  statusOf,
  type MatchChange,
  type MatchHeader,
  type MatchState,
  type PresenceSnapshot,
} from './model';
import { retryAt } from './schedule';
import { viewOf } from './views';

/**
 * The most moves that the host makes in a row for nobody to see, and that it makes by a game's
 * fallback. A fallback that does not end its seat's turn would otherwise be played for ever.
 */
export const MAX_UNATTENDED_MOVES = 100;

export interface BotTurn {
  seat: PlayerID;
  /** Absent where the game's fallback gives the move. */
  level?: number;
  out?: OutSeat;
  /** When boards will have finished animating the previous move. */
  readyAt: number;
  /** Set if the host has failed at this turn. */
  retryAt?: number;
}

function levelOf(header: MatchHeader, seat: PlayerID): number | undefined {
  return occupantOf(header, seat)?.bot ?? outOf(header, seat)?.bot;
}

function botFaultOf({ header, step }: MatchState): MatchHeader['botFault'] {
  return header.botFault?.stateID === step.state._stateID ? header.botFault : undefined;
}

const isAwaited = (match: MatchState, seat: PlayerID): boolean =>
  standingOf(match).awaited.includes(seat);

/** The bots that have failed at a move which the game waits for. */
function stuckBots(match: MatchState): PlayerID[] {
  return failedSeats(match).filter(
    (seat) => levelOf(match.header, seat) !== undefined && isAwaited(match, seat),
  );
}

function failedSeats(match: MatchState): PlayerID[] {
  const fault = botFaultOf(match);
  if (!fault) return [];
  return (
    fault.seats ?? seatsToMove(match.step.state.ctx).filter((id) => !isPlaying(match.header, id))
  );
}

/** The host's seats that the game waits for, and other bots that have a move to react with. */
function seatsToPlayFor(match: MatchState): PlayerID[] {
  const { game, header, step } = match;
  const mayReact = (seat: PlayerID): boolean =>
    levelOf(header, seat) !== undefined &&
    mayBotReact(step.state.ctx, seat, step.reacted?.includes(seat) ?? false) &&
    !listsNothing(game.written, step.state, seat);
  return seatsToMove(step.state.ctx).filter(
    (seat) =>
      occupantOf(header, seat) &&
      !isPlaying(header, seat) &&
      (isAwaited(match, seat) || mayReact(seat)),
  );
}

/** Of several, the first after the last mover, so that all get a turn. Those that failed come last. */
export function botTurnOf(match: MatchState): BotTurn | undefined {
  const { header, step } = match;
  const seats = seatsToPlayFor(match);
  if (seats.length === 0 || statusOf(match) !== 'playing') return undefined;
  const failed = failedSeats(match);
  const fresh = seats
    .filter((seat) => !failed.includes(seat))
    .sort((a, b) => Number(a) - Number(b));
  const next = fresh.find((seat) => Number(seat) > Number(step.link.by)) ?? fresh.at(0);
  // Only a bot is tried again: a fallback would choose the same move.
  const seat = next ?? stuckBots(match).at(0);
  if (seat === undefined) return undefined;
  return {
    seat,
    level: levelOf(header, seat),
    out: outOf(header, seat),
    readyAt: Math.max(step.readyAt, header.startedAt ?? 0),
    retryAt: next === undefined ? botFaultOf(match)?.retryAt : undefined,
  };
}

/** The table's `botFault`. A fallback that fails while others can move holds nobody up yet. */
export function shownBotFault(match: MatchState): BotFault | undefined {
  return stuckBots(match).length > 0 ? 'failed' : undefined;
}

/** Notes a turn that failed. If only failed fallbacks are left to move, the match ends instead. */
export function failTurn(match: MatchState, { seat, out }: BotTurn, now: number): MatchChange {
  const { header, step } = match;
  const seats = [...failedSeats(match).filter((id) => id !== seat), seat];
  const isStuck = (id: PlayerID) => seats.includes(id) && levelOf(header, id) === undefined;
  if (out && standingOf(match).awaited.every(isStuck)) {
    return loseMatch(match, out.reason, [], now, seat);
  }
  const since = botFaultOf(match)?.since ?? now;
  const botFault = { stateID: step.state._stateID, since, retryAt: retryAt(since, now), seats };
  return { header: { ...header, botFault } };
}

/**
 * When the host should move next. Bots wait (`Infinity`) while nobody is connected to see them.
 * Stand-ins, and the bots that follow them, do not: the next person must be told of their turn.
 */
export function botDueAt(match: MatchState, presence: PresenceSnapshot, limits: Limits): number {
  const turn = botTurnOf(match);
  if (!turn) return Infinity;
  const { unattended = 0 } = match.step;
  const standsIn = turn.out !== undefined || unattended > 0;
  const goesOnAlone =
    turn.level === undefined ||
    (standsIn && turn.retryAt === undefined && unattended < MAX_UNATTENDED_MOVES);
  if (!goesOnAlone && presence.seats.size + presence.spectators === 0) return Infinity;
  const { at } = match.step;
  const waitMs = (turn.readyAt + limits.botPauseMs - at) / (presence.speed ?? 1);
  return Math.max(at + waitMs, turn.retryAt ?? 0);
}

/** The bot sees only what its seat may see. Each move has a new one, so a restart loses nothing. */
export async function chooseBotPlay(match: MatchState, turn: BotTurn, seed: string): Promise<Play> {
  const { game, step } = match;
  if (turn.level === undefined) {
    if ((step.unattended ?? 0) >= MAX_UNATTENDED_MOVES) {
      throw new Error(
        `No person has moved in ${MAX_UNATTENDED_MOVES} moves: does the fallback end its turn?`,
      );
    }
    return fallbackPlay(match, turn.seat, turn.out!.reason);
  }
  const stateID = step.state._stateID;
  const bot = game.createBot(turn.level, seed);
  if (!bot) throw new Error('A bot is seated, but createHost was given no bots');
  const { action } = await bot.play(asJson(viewOf(game, step, turn.seat).state), turn.seat);
  return { ...asJson(readListed(action)), stateID };
}
