import type { Hello } from '../../../protocol/frames';
import { hashCredentials } from '../../secrets';
import { checkClaim } from '../core/claims';
import type { Room } from './room';

/** Throws `Refused` unless the match exists, and the hello watches or has its seat's credentials. */
export async function admitHello(room: Room, hello: Hello, _address: string): Promise<void> {
  const { game: gameName, playerID: seat } = hello;
  const credentialsHash = await hashCredentials(hello.credentials);
  room.settleFlag();
  const { header } = room.requireMatch(gameName);
  if (seat !== undefined) checkClaim(header, { gameName, seat, credentialsHash });
}
