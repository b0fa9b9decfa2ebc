// Builds a new match from its options.

import type { PlayerID } from 'boardgame.io';
import { createMatch } from 'boardgame.io/internal';
import { sidesOf } from '../../../../games/traits';
import type { ChatLine } from '../../../../protocol/frames';
import type { Limits } from '../../../../protocol/limits';
import type { TableOptions } from '../../../../protocol/table';
import type { HostedGame } from '../../hosted-game';
import { GameFault, Refused } from '../../refused';
import {
  occupantOf,
  type MatchHeader,
  type MatchState,
  type Occupant,
  type StoredStep,
} from './model';
import { checkState, type WithWarning } from './reduce';
import { botOccupant, withOccupant } from './seats';
import { toStored } from './size';

export interface MatchOptions
  extends TableOptions, Pick<MatchHeader, 'actions' | 'refereed' | 'clockWaits'> {
  gameName: string;
  numPlayers?: number;
  setupData?: unknown;
  unlisted: boolean;
  tag?: unknown;
  /** The people who are seated from the start, by seat. A rematch also carries their score over. */
  carried?: { people: Record<PlayerID, Occupant>; maker?: PlayerID; series?: number[] };
  /** What a rematch goes on from: the first match of its series, and the chat so far. */
  follows?: { firstMatchID: string; chat: ChatLine[] };
}

/** What makes each new match different, whatever its options. */
interface MatchOrigin {
  matchID: string;
  /** For the game's dice and shuffles, unless the game sets its own. */
  seed: string;
  now: number;
}

export function checkPlayerCount(
  game: HostedGame,
  { numPlayers }: MatchOptions,
  limits: Limits,
): void {
  const { minPlayers = 0, maxPlayers = Infinity } = game.rules;
  const most = Math.min(maxPlayers, limits.seats);
  if (numPlayers === undefined || (numPlayers >= minPlayers && numPlayers <= most)) return;
  throw new Refused('bad-player-count', 'Invalid numPlayers');
}

/** Throws `Refused` if the game rejects `setupData`, or makes a state that cannot be stored. */
export function firstStep(
  game: HostedGame,
  { numPlayers = 0, setupData }: Pick<MatchOptions, 'numPlayers' | 'setupData'>,
  { seed, now }: Omit<MatchOrigin, 'matchID'>,
  limits: Limits,
): { step: StoredStep; warning?: string } {
  // By default boardgame.io's seed is the time of creation, which the lobby publishes.
  const seeded = { ...game.rules, seed: game.rules.seed ?? seed };
  let created;
  try {
    created = createMatch({ game: seeded, numPlayers, setupData, unlisted: true });
  } catch (error) {
    throw new GameFault('The game could not be set up with that setupData', error);
  }
  if ('setupDataError' in created) throw new Refused('bad-setup', created.setupDataError);
  const { fault, warning } = checkState(game, created.initialState);
  if (fault) throw new GameFault(`The game could not be set up: ${fault}`, new Error(fault));
  const { state } = toStored(created.initialState, limits);
  const step = { state, log: [], link: { origin: 0 }, at: now, readyAt: now, moved: [] };
  return { step, warning };
}

/** Throws `Refused` as `firstStep` does, or if the players or the bots cannot be seated. */
export function newMatch(
  game: HostedGame,
  options: MatchOptions,
  origin: MatchOrigin,
  limits: Limits,
): WithWarning<MatchState> {
  const { matchID, now } = origin;
  checkPlayerCount(game, options, limits);
  const { step, warning } = firstStep(game, options, origin, limits);
  const { numPlayers } = step.state.ctx;
  const { gameName, unlisted, setupData, clock, tag, bots = {}, carried } = options;

  let header: MatchHeader = {
    matchID,
    gameName,
    unlisted,
    setupData,
    clock,
    tag,
    actions: options.actions,
    refereed: options.refereed,
    clockWaits: options.clockWaits,
    seats: Array.from({ length: numPlayers }, () => ({})),
    createdAt: now,
    activeAt: now,
    series: carried?.series ?? sidesOf(game, step.state).map(() => 0),
    firstMatchID: options.follows?.firstMatchID,
    lastOffers: [],
  };
  for (const [seat, level] of Object.entries(bots)) {
    if (!occupantOf(header, seat)) throw new Refused('bad-bot', `There is no seat ${seat}`);
    header = withOccupant(header, seat, botOccupant(game, level), now);
  }
  if (header.startedAt !== undefined) throw new Refused('bad-bot', 'Leave a seat for a person');
  for (const [seat, person] of Object.entries(carried?.people ?? {})) {
    header = withOccupant(header, seat, person, now);
  }

  return { game, header: { ...header, maker: carried?.maker }, step, warning };
}
