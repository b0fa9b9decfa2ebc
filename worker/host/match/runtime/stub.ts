// How the routes, and other matches, reach a match's Durable Object.

import { chargeNewMatch } from '../../quota';
import { matchNotFound } from '../../refused';
import { stubOf, unwrap, type Stub } from '../../rpc';
import { isChosenID, isMatchID, secretFor, toMatchID } from '../../secrets';
import { requireGame, type HostEnv, type Settings } from '../../settings';
import { checkPlayerCount, type MatchOptions } from '../core/setup';
import type { MatchObject } from './object';

/** Throws `Refused` for an id that the host cannot have made, without waking an object. */
export function matchStub<Calls = MatchObject>(
  env: HostEnv,
  matchID: string,
  permissive = false,
): Stub<Calls> {
  if (!(permissive ? isChosenID : isMatchID)(matchID)) throw matchNotFound(matchID);
  return stubOf(env.MATCHES, matchID, unwrap);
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
  const matchID = toMatchID(await secretFor(idempotencyKey, 'match', options.gameName));
  await matchStub(settings.env, matchID).create(matchID, options);
  return matchID;
}
