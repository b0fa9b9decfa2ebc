import type { PlayerID } from 'boardgame.io';
import { createMatch } from 'boardgame.io/internal';
import { sidesOf } from '../../../games/traits';
import type { TableOptions } from '../../../protocol/table';
import type { HostedGame } from '../../hosted-game';
import { logError } from '../../log';
import { Refused } from '../../refused';
import { randomText } from '../../secrets';
import type { Settings } from '../../settings';
import { occupantOf, storable, type Header, type Match, type Occupant } from './model';
import { botOccupant, withOccupant } from './seats';

/** All that is needed to make a match. */
export interface Plan extends TableOptions {
  gameName: string;
  numPlayers?: number;
  setupData?: unknown;
  unlisted: boolean;
  /** A rematch brings its people and their score along. */
  carried?: { people: Record<PlayerID, Occupant>; maker?: PlayerID; series: number[] };
}

/** The checks that need no object: cheap enough for the Worker that routes. */
export function checkPlan({ gameName, numPlayers }: Plan, settings: Settings): HostedGame {
  const game = settings.games.get(gameName);
  if (!game) throw new Refused('game-not-found', `Game ${gameName} not found`);
  const { minPlayers = 0, maxPlayers = Infinity } = game.rules;
  const most = Math.min(maxPlayers, settings.limits.seats);
  if (numPlayers === undefined || (numPlayers >= minPlayers && numPlayers <= most)) return game;
  throw new Refused('bad-player-count', 'Invalid numPlayers');
}

function setUp({ rules }: HostedGame, matchID: string, { numPlayers = 0, setupData }: Plan) {
  // boardgame.io would seed a match with its creation time, which the lobby publishes.
  const game = { ...rules, seed: rules.seed ?? randomText() };
  try {
    return createMatch({ game, numPlayers, setupData, unlisted: true });
  } catch (error) {
    logError('setup', matchID, error);
    return { setupDataError: 'The game could not be set up with that setupData' };
  }
}

export function foundMatch(matchID: string, plan: Plan, settings: Settings, now: number): Match {
  const game = checkPlan(plan, settings);
  const created = setUp(game, matchID, plan);
  if ('setupDataError' in created) throw new Refused('bad-setup', created.setupDataError);
  const state = storable(created.initialState);
  const { numPlayers } = state.ctx;
  const { gameName, unlisted, setupData, clock, bots = {}, carried } = plan;

  let header: Header = {
    matchID,
    gameName,
    unlisted,
    setupData,
    clock,
    seats: Array.from({ length: numPlayers }, () => ({})),
    createdAt: now,
    activeAt: now,
    series: carried?.series ?? sidesOf(game, numPlayers).map(() => 0),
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

  const step = { state, log: [], link: { origin: 0 }, at: now, readyAt: now, moved: [] };
  return { game, header: { ...header, maker: carried?.maker }, step };
}
