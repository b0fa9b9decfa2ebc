// What a socket's hello must pass, whichever protocol carried it.

import type { Hello } from '../../../../protocol/frames';
import { chargeNewMatch } from '../../quota';
import { matchNotFound, Refused } from '../../refused';
import { hashCredentials, isMatchID } from '../../secrets';
import { hasJoined } from '../core/claims';
import { authenticate } from './authenticate';
import { createIn } from './create';
import type { Room } from './room';

/** As the stock server does at a sync: unlisted, with no `setupData`, for two unless told otherwise. */
async function createOnDemand(room: Room, hello: Hello, address: string): Promise<void> {
  // An expired match is deleted first, and an object that a socket woke may not know its name.
  if (room.stored || !room.matchID) throw new Refused('unavailable', 'Connect again in a moment');
  await chargeNewMatch(address, room.settings);
  const { game: gameName, numPlayers = 2 } = hello;
  if (!room.stored)
    createIn(room, room.matchID, { gameName, numPlayers, unlisted: true }, { onDemand: true });
}

/**
 * Whether the hello's credentials come from a join, and so show that its match once existed. An
 * author's own may come from anywhere, unless the match has an id that only the Lobby API makes.
 */
function isReturning({ settings, matchID }: Room, { credentials }: Hello): boolean {
  return Boolean(credentials) && (!settings.authenticateCredentials || isMatchID(matchID));
}

/** Throws `Refused` unless the match exists, and the hello watches or may take its seat. */
export async function admitHello(room: Room, hello: Hello, address: string): Promise<void> {
  const { game: gameName, playerID: seat, credentials } = hello;
  const credentialsHash = await hashCredentials(credentials);
  const returning = isReturning(room, hello);
  if (room.settings.permissive && !room.live && !returning)
    await createOnDemand(room, hello, address);
  room.settleFlag();
  const { game, header } = room.requireMatch(room.settings.permissive ? undefined : gameName);
  if (game.name !== gameName) {
    const message = `Match ${header.matchID} is one of ${game.name}, so another game needs another id`;
    throw new Refused('match-not-found', message);
  }
  // A spectator who came back first has made a blank match under the lost one's id.
  if (returning && header.onDemand && !hasJoined(header)) throw matchNotFound(header.matchID);
  if (seat !== undefined)
    await authenticate(room, { gameName, seat, credentials, credentialsHash });
}
