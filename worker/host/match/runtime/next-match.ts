import {
  isRematchDue,
  playAgainOptions,
  rematchOptions,
  type PlayAgainOverrides,
} from '../core/rematch';
import { TaskQueue } from './queue';
import type { Room } from './room';
import { createMatch } from './stub';

/** Creates the match that follows a room's own. `address` is the one whose quota pays for it. */
export class NextMatchCreator {
  readonly #room: Room;
  /** Keeps two requests that arrive together from creating two matches. */
  readonly #queue = new TaskQueue();

  constructor(room: Room) {
    this.#room = room;
  }

  /** The stock `playAgain`: all who ask get the id of the same new match, whose seats are free. */
  playAgain(overrides: PlayAgainOverrides, address: string): Promise<string> {
    const room = this.#room;
    return this.#queue.run(async () => {
      const { header } = room.requireMatch();
      if (header.nextMatchID !== undefined) return header.nextMatchID;
      const options = playAgainOptions(header, overrides);
      const matchID = await createMatch(options, address, room.settings);
      room.settleFlag();
      const linked = { ...room.requireMatch().header, nextMatchID: matchID };
      room.commit({ header: linked }, { type: 'next-match', matchID });
      return matchID;
    });
  }

  /** Creates the rematch if everybody wants it. If that fails, any further request tries again. */
  rematchIfDue(address: string): Promise<void> {
    const room = this.#room;
    return this.#queue.run(async () => {
      // The match is over, so there is no flag to settle.
      const match = room.requireMatch();
      if (!isRematchDue(match.header)) return;
      const matchID = await createMatch(rematchOptions(match), address, room.settings);
      const rematch = { wantedBy: [], ...match.header.rematch, matchID };
      const linked = { ...room.requireMatch().header, rematch };
      room.commit({ header: linked }, { type: 'next-match', matchID });
    });
  }
}
