// `host.createMatch`: a match that the host's own code makes, with its people already seated.

import * as v from 'valibot';
import { timeControlSchema } from '../../protocol/time-control';
import type { CreatedMatch, NewMatch } from './extension';
import { MAX_CREDENTIALS_LENGTH } from './hooks';
import { checkData, checkIdempotencyKey, checkName, validate } from './input';
import type { Occupant } from './match/core/model';
import { createUnderNewID } from './match/runtime/stub';
import { Refused } from './refused';
import { hashCredentials, secretFor } from './secrets';
import { requireGame, type Settings } from './settings';

const playerSchema = v.strictObject({
  bot: v.optional(v.number()),
  name: v.optional(v.string(), ''),
  data: v.optional(v.unknown()),
  credentials: v.optional(v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_CREDENTIALS_LENGTH))),
});

const newMatchSchema = v.strictObject({
  gameName: v.string(),
  players: v.array(playerSchema),
  numPlayers: v.optional(v.pipe(v.number(), v.safeInteger())),
  setupData: v.optional(v.unknown()),
  clock: v.optional(v.unknown()),
  unlisted: v.optional(v.boolean(), true),
  tag: v.optional(v.unknown()),
  idempotencyKey: v.optional(v.string()),
});

/** No address is charged for it: a route that calls it has been counted as a request. */
export async function createSeatedMatch(
  settings: Settings,
  given: NewMatch,
): Promise<CreatedMatch> {
  const { limits } = settings;
  const match = validate(newMatchSchema, given, 'malformed', 'match');
  const { gameName, players, setupData, unlisted } = match;
  const { minPlayers = 1 } = requireGame(settings, gameName).rules;
  const { numPlayers = Math.max(players.length, minPlayers) } = match;
  const fewest = Math.max(players.length, 1);
  if (numPlayers < fewest) {
    throw new Refused('bad-player-count', `numPlayers must be at least ${fewest}`);
  }
  const clock = match.clock
    ? validate(timeControlSchema, match.clock, 'bad-clock', 'clock')
    : undefined;
  const tag = checkData(match.tag, 'A tag', limits);
  const key = checkIdempotencyKey(match.idempotencyKey, 'idempotencyKey');
  // A key that comes again with other seats makes another match, or its credentials would open nothing.
  const seating = JSON.stringify([
    numPlayers,
    players.map(({ bot, credentials }) => bot ?? credentials),
  ]);

  let seats: CreatedMatch['seats'] = [];
  // Not the purposes of the Lobby API, where anybody may send a key.
  const purpose = ['seated match', gameName, seating];
  const matchID = await createUnderNewID(settings, [key, ...purpose], async (id) => {
    const bots: Record<string, number> = {};
    const people: Record<string, Occupant> = {};
    seats = [];
    for (const [playerID, { bot, name, data, credentials }] of Object.entries(players)) {
      if (bot !== undefined) {
        bots[playerID] = bot;
        continue;
      }
      const secret = await secretFor(key, 'seated player', id, playerID);
      people[playerID] = {
        name: checkName(name, `players.${playerID}.name`, limits),
        data: checkData(data, "A seat's data", limits),
        credentialsHash: await hashCredentials(secret),
        credentials,
      };
      seats.push({ playerID, credentials: credentials ?? secret });
    }
    const carried = { people, maker: seats.at(0)?.playerID };
    return { gameName, numPlayers, setupData, clock, unlisted, tag, bots, carried };
  });
  return { matchID, seats };
}
