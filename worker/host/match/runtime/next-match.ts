// Creates the match that follows a room's own. `address` is the one whose quota pays for it. Each
// runs in the room's queue, or two requests that arrive together would create two matches.

import {
  isRematchDue,
  playAgainOptions,
  rematchOptions,
  type PlayAgainOverrides,
} from '../core/rematch';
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

/** Creates the rematch if everybody wants it. If that fails, any further request tries again. */
export function rematchIfDue(room: Room, address: string): Promise<void> {
  return room.inOrder(async () => {
    // The match is over, so there is no flag to settle.
    const match = room.requireMatch();
    if (!isRematchDue(match.header)) return;
    const matchID = await createMatch(
      rematchOptions(match, room.chatLines()),
      address,
      room.settings,
    );
    const rematch = { wantedBy: [], ...match.header.rematch, matchID };
    const linked = { ...room.requireMatch().header, rematch };
    room.commit({ header: linked }, { type: 'next-match', matchID });
  });
}
