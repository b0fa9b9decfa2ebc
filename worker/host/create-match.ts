// `host.createMatch`: a match that the host's own code makes, with its people already seated.

import * as v from 'valibot';
import { ACTION_NAMES } from '../../games/traits';
import type { Table } from '../../protocol/table';
import { timeControlSchema } from '../../protocol/time-control';
import type { CreatedMatch, NewMatch } from './extension';
import { MAX_CREDENTIALS_LENGTH } from './hooks';
import { checkData, checkIdempotencyKey, checkName, validate } from './input';
import { sidesIn, type Occupant } from './match/core/model';
import { newMatch, type MatchOptions } from './match/core/setup';
import { createUnderNewID } from './match/runtime/stub';
import { Refused } from './refused';
import { hashCredentials, randomText, secretFor } from './secrets';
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
  actions: v.optional(v.array(v.picklist(ACTION_NAMES))),
  refereed: v.optional(v.boolean()),
  clockWaits: v.optional(v.boolean()),
  idempotencyKey: v.optional(v.string()),
});

type Seats = CreatedMatch['seats'];

/** Checks what can be checked without the game's setup. The credentials depend on the match's id. */
function readMatch(settings: Settings, given: NewMatch) {
  const { limits } = settings;
  const match = validate(newMatchSchema, given, 'malformed', 'match');
  const { players, idempotencyKey, ...options } = match;
  const { minPlayers = 1 } = requireGame(settings, match.gameName).rules;
  const { numPlayers = Math.max(players.length, minPlayers) } = match;
  const fewest = Math.max(players.length, 1);
  if (numPlayers < fewest) {
    throw new Refused('bad-player-count', `numPlayers must be at least ${fewest}`);
  }
  const clock = match.clock
    ? validate(timeControlSchema, match.clock, 'bad-clock', 'clock')
    : undefined;
  const tag = checkData(match.tag, 'A tag', limits);
  const key = checkIdempotencyKey(idempotencyKey, 'idempotencyKey');

  async function seatedUnder(matchID: string): Promise<{ options: MatchOptions; seats: Seats }> {
    const bots: Record<string, number> = {};
    const people: Record<string, Occupant> = {};
    const seats: Seats = [];
    for (const [playerID, { bot, name, data, credentials }] of Object.entries(players)) {
      if (bot !== undefined) {
        bots[playerID] = bot;
        continue;
      }
      const secret = await secretFor(key, 'seated player', matchID, playerID);
      people[playerID] = {
        name: checkName(name, `players.${playerID}.name`, limits),
        data: checkData(data, "A seat's data", limits),
        credentialsHash: await hashCredentials(secret),
        credentials,
      };
      seats.push({ playerID, credentials: credentials ?? secret });
    }
    const carried = { people, maker: seats.at(0)?.playerID };
    return { options: { ...options, numPlayers, clock, tag, bots, carried }, seats };
  }

  // A key that comes again with other seats makes another match, or its credentials would open nothing.
  const seating = JSON.stringify([
    numPlayers,
    players.map(({ bot, credentials }) => bot ?? credentials),
  ]);
  return { key, seating, seatedUnder };
}

/** No address is charged for it: a route that calls it has been counted as a request. */
export async function createSeatedMatch(
  settings: Settings,
  given: NewMatch,
): Promise<CreatedMatch> {
  const { key, seating, seatedUnder } = readMatch(settings, given);
  let seats: Seats = [];
  // Not the purposes of the Lobby API, where anybody may send a key.
  const purpose = ['seated match', given.gameName, seating];
  const matchID = await createUnderNewID(settings, [key, ...purpose], async (id) => {
    const seated = await seatedUnder(id);
    seats = seated.seats;
    return seated.options;
  });
  return { matchID, seats };
}

export async function checkSeatedMatch(
  settings: Settings,
  given: NewMatch,
): Promise<Pick<Table, 'sides'>> {
  const { options } = await readMatch(settings, given).seatedUnder('');
  const origin = { matchID: '', seed: randomText(), now: Date.now() };
  const game = requireGame(settings, options.gameName);
  return { sides: sidesIn(newMatch(game, options, origin, settings.limits)) };
}
