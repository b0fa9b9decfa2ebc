import { randomText } from '../../secrets';
import { requireGame } from '../../settings';
import type { MatchHeader } from '../core/model';
import { checkPlayerCount, newMatch, type MatchOptions } from '../core/setup';
import type { Room } from './room';

/** Sets up a match in an empty room. Throws `Refused` if the options do not make one. */
export function createIn(
  room: Room,
  matchID: string,
  options: MatchOptions,
  origin?: Pick<MatchHeader, 'onDemand'>,
): void {
  const { limits } = room.settings;
  const game = requireGame(room.settings, options.gameName);
  checkPlayerCount(game, options, limits);
  const match = newMatch(game, options, { matchID, seed: randomText(), now: Date.now() }, limits);
  room.create({ ...match, header: { ...match.header, ...origin } });
}
