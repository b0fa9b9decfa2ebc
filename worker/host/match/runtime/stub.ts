// How the routes, and other matches, reach a match's Durable Object.

import { directoryStub } from '../../directory';
import { chargeNewMatch } from '../../quota';
import { LastingFault, matchNotFound } from '../../refused';
import { stubOf, unwrap, type Stub } from '../../rpc';
import { isPossibleID, secretFor, toMatchID } from '../../secrets';
import { requireGame, type Settings } from '../../settings';
import { checkPlayerCount, type MatchOptions } from '../core/setup';
import type { MatchObject } from './object';

/** How many of the author's ids are tried for one match. */
const UUID_TRIES = 10;

/** Throws `Refused` for an id that no match can have, without waking an object. */
export function matchStub<Calls = MatchObject>(
  host: Pick<Settings, 'env' | 'permissive' | 'uuid'>,
  matchID: string,
): Stub<Calls> {
  if (!isPossibleID(matchID, host)) throw matchNotFound(matchID);
  return stubOf(host.env.MATCHES, matchID, unwrap);
}

/** The stock `LobbyClient` puts an id in a path as it is. */
function checkUuid(id: unknown, settings: Settings): string {
  if (typeof id === 'string' && isPossibleID(id, settings) && !/[?#%\\]|^\.+$/.test(id)) return id;
  throw new LastingFault('uuid must give a string of 1 to 128 characters, without / \\ ? # or %');
}

/**
 * Creates a match under an id that is free, and gives that. The same `key` and `purpose` give the
 * same match: the host's own id follows from them, and the directory remembers the author's.
 */
export async function createUnderNewID(
  settings: Settings,
  [key, ...purpose]: [key: string | undefined, ...purpose: string[]],
  optionsFor: (matchID: string) => MatchOptions | Promise<MatchOptions>,
): Promise<string> {
  const { uuid, env } = settings;
  const ownID = toMatchID(await secretFor(key, ...purpose));
  for (let tries = 0; tries < UUID_TRIES; tries++) {
    let matchID = uuid ? checkUuid(uuid(), settings) : ownID;
    if (uuid && key) matchID = await directoryStub(env).firstID(`${ownID} ${tries}`, matchID);
    const options = await optionsFor(matchID);
    const isOurs = await matchStub(settings, matchID).create(matchID, options, uuid && ownID);
    if (isOurs || !uuid) return matchID;
  }
  throw new LastingFault(`uuid gave ${UUID_TRIES} ids that are all in use`);
}

/** Creates a match that is charged to `address`. The same `idempotencyKey` gives the same match. */
export async function createMatch(
  options: MatchOptions,
  address: string,
  settings: Settings,
  idempotencyKey?: string,
): Promise<string> {
  // The object checks this too, but a request that is refused here costs no quota and no object.
  checkPlayerCount(requireGame(settings, options.gameName), options, settings.limits);
  await chargeNewMatch(address, settings);
  return createUnderNewID(settings, [idempotencyKey, 'match', options.gameName], () => options);
}
