// Creates the match that follows a room's own. `address` is the one whose quota pays for it. Each
// runs in the room's queue, or two requests that arrive together would create two matches.

import type { Terms } from '../../../../protocol/table';
import { checkData } from '../../input';
import { Refused } from '../../refused';
import { randomText } from '../../secrets';
import { requireGame } from '../../settings';
import {
  isRematchDue,
  playAgainOptions,
  rematchOptions,
  type PlayAgainOverrides,
} from '../core/rematch';
import { newMatch } from '../core/setup';
import type { Room } from './room';
import { createMatch } from './stub';

/** The stock `playAgain`: all who ask get the id of the same new match, whose seats are free. */
export function playAgain(
  room: Room,
  overrides: PlayAgainOverrides,
  address: string,
): Promise<string> {
  return room.inOrder(async () => {
    const { header } = room.requireMatch();
    if (header.nextMatchID !== undefined) return header.nextMatchID;
    const options = playAgainOptions(header, overrides);
    const matchID = await createMatch(options, address, room.settings);
    room.applyTimeouts();
    const linked = { ...room.requireMatch().header, nextMatchID: matchID };
    room.commit({ header: linked }, { type: 'next-match', matchID });
    return matchID;
  });
}

/** Throws `Refused` unless these people could play on these terms, before anybody is asked to. */
export function checkRematchTerms(room: Room, terms: Terms): void {
  const { settings } = room;
  const { hooks, env, limits } = settings;
  const match = room.requireMatch();
  // No hook is asked about a rematch, so it must not be a way to a match that one would refuse.
  if (hooks.onCreate || hooks.onJoin || env.API_SECRET || match.header.tag !== undefined) {
    throw new Refused(
      'not-allowed',
      'This host decides what is played, so a rematch has the same terms',
    );
  }
  if (terms.numPlayers < match.header.seats.length) {
    throw new Refused('bad-player-count', 'A rematch needs a seat for everybody');
  }
  checkData(terms, 'The terms', limits);
  const origin = { matchID: room.matchID, seed: randomText(), now: Date.now() };
  newMatch(requireGame(settings, terms.gameName), rematchOptions(match, [], terms), origin, limits);
}

/** Creates the rematch if everybody wants it. If that fails, any further request tries again. */
export function rematchIfDue(room: Room, address: string): Promise<void> {
  return room.inOrder(async () => {
    // The match is over, so there is no flag to settle.
    const match = room.requireMatch();
    if (!isRematchDue(match.header)) return;
    const matchID = await createMatch(
      rematchOptions(match, room.chat.lines()),
      address,
      room.settings,
    );
    const rematch = { wantedBy: [], ...match.header.rematch, matchID };
    const linked = { ...room.requireMatch().header, rematch };
    room.commit({ header: linked }, { type: 'next-match', matchID });
  });
}
