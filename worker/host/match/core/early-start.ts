// The maker starts a match that is not full, with whoever has come. It stays the same match, so its
// link and everybody's credentials hold, but it is set up anew for that number of players.

import type { PlayerID } from 'boardgame.io';
import { sidesOf } from '../../../../games/traits';
import type { Limits } from '../../../../protocol/limits';
import { seatNow } from '../../../../protocol/table';
import { Refused } from '../../refused';
import type { MatchChange, MatchState } from './model';
import { firstStep } from './setup';

/** As on a site: a game that gives no range of players is played only at a full table. */
function fewestPlayers({ game, header }: MatchState): number {
  const { minPlayers, maxPlayers } = game.written;
  return minPlayers ?? (maxPlayers === undefined ? header.seats.length : 2);
}

/** Throws `Refused` if the game is not for those who have come. `seed` is for the new deal. */
export function startEarly(
  match: MatchState,
  origin: { seed: string; now: number },
  limits: Limits,
): Required<MatchChange> {
  const { game, header } = match;
  if (header.tag !== undefined) throw new Refused('not-allowed', 'The host has chosen the seats');
  const isTaken = (id: PlayerID): boolean => header.seats[Number(id)].name !== undefined;
  const taken = Object.keys(header.seats).filter(isTaken);
  const numPlayers = taken.length;
  if (numPlayers < fewestPlayers(match)) {
    throw new Refused('bad-player-count', `The game is not for ${numPlayers} players`);
  }
  const { step } = firstStep(game, { numPlayers, setupData: header.setupData }, origin, limits);

  // Only those whose seats cease to exist move, into the gaps. So an old id never names a new seat.
  const ids = Object.keys(header.seats).slice(0, numPlayers);
  const movers = taken.filter((id) => !ids.includes(id));
  const gaps = ids.filter((id) => !isTaken(id));
  const moved = { movedSeats: Object.fromEntries(movers.map((id, index) => [id, gaps[index]])) };
  const earlier = Object.entries(header.movedSeats ?? {});
  const movedSeats = Object.fromEntries([
    ...earlier.map(([from, to]) => [from, seatNow(moved, to)]),
    ...Object.entries(moved.movedSeats),
  ]);
  return {
    step,
    header: {
      ...header,
      seats: ids.map((id) => header.seats[Number(movers[gaps.indexOf(id)] ?? id)]),
      maker: seatNow(moved, header.maker!),
      movedSeats,
      series: sidesOf(game, step.state).map(() => 0),
      startedAt: origin.now,
      activeAt: origin.now,
    },
  };
}
