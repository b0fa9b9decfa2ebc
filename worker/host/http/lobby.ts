// boardgame.io's Lobby API, under /games. Checks come in the stock server's order, and refuse with
// its statuses and texts.

import type { LobbyAPI } from 'boardgame.io';
import { Hono, type Context } from 'hono';
import { lengthOf, type Limits } from '../../../protocol/limits';
import { storedName } from '../../../protocol/names';
import { IDEMPOTENCY_HEADER } from '../../../protocol/refusals';
import { botSeatsSchema, timeControlSchema } from '../../../protocol/schemas';
import { directoryStub, type ListQuery } from '../directory';
import { validate } from '../input';
import type { SeatClaim } from '../match/core/claims';
import type { MatchObject } from '../match/runtime/object';
import { createMatch, matchStub } from '../match/runtime/stub';
import { addressOf, chargeLongRead } from '../quota';
import { Refused } from '../refused';
import { unwrap, type Stub } from '../rpc';
import { hashCredentials, secretFor } from '../secrets';
import type { Settings } from '../settings';
import { limitBody, readBody, type HttpEnv, type RequestBody } from './body';
import { credentialsFor } from './credentials';

const FORBIDDEN = { status: 403 };

function parseInteger(value: unknown): number {
  return typeof value === 'string' || typeof value === 'number' ? parseInt(`${value}`, 10) : NaN;
}

function parseSeat({ playerID }: RequestBody): string | undefined {
  if (playerID === undefined || playerID === null) return undefined;
  return typeof playerID === 'string' ? playerID : JSON.stringify(playerID);
}

function checkName(name: unknown, field: string, { nameLength }: Limits): string {
  if (typeof name !== 'string') {
    throw new Refused('malformed', `${field} must be a string, got ${typeof name}`, FORBIDDEN);
  }
  const stored = storedName(name);
  if (stored === '') throw new Refused('name-required', `${field} is required`);
  if (lengthOf(name) <= nameLength) return stored;
  throw new Refused('name-too-long', `${field} may have at most ${nameLength} characters`);
}

function checkData(data: unknown, { seatDataBytes }: Limits): unknown {
  if (new TextEncoder().encode(JSON.stringify(data)).length <= seatDataBytes) return data;
  throw new Refused('too-large', `A seat's data may have at most ${seatDataBytes} bytes`);
}

export async function parseClaim(c: Context<HttpEnv>, body: RequestBody): Promise<SeatClaim> {
  const seat = parseSeat(body);
  if (seat === undefined) throw new Refused('malformed', 'playerID is required', FORBIDDEN);
  return {
    gameName: c.req.param('game'),
    seat,
    credentialsHash: await hashCredentials(body.credentials),
    credentials: typeof body.credentials === 'string' ? body.credentials : undefined,
  };
}

/** A key stands for a match's id or a seat's credentials, so two people must never think of one. */
const SHORTEST_KEY = 16;

function idempotencyKeyOf({ req }: Context<HttpEnv>): string | undefined {
  const key = req.header(IDEMPOTENCY_HEADER) || undefined;
  if (key === undefined || key.length >= SHORTEST_KEY) return key;
  const message = `${IDEMPOTENCY_HEADER} must be random and have at least ${SHORTEST_KEY} characters, as a UUID does`;
  throw new Refused('malformed', message);
}

export const matchOf = ({ env, req }: Context<HttpEnv>): Stub<MatchObject> =>
  matchStub(env.env, req.param('id')!, env.permissive);

/**
 * The directory hears of a move only now and then, so it also gives matches that may have moved
 * since `updatedAfter`. This asks the least likely of them. Asking all would cost a call each.
 */
async function withOneChecked(matches: LobbyAPI.Match[], updatedAfter: number, { env }: Settings) {
  const [doubtful] = matches
    .filter(({ updatedAt }) => updatedAt <= updatedAfter)
    .sort((a, b) => a.updatedAt - b.updatedAt);
  if (!doubtful) return matches;
  const described = matchStub(env, doubtful.matchID).describe(doubtful.gameName);
  const current = await unwrap(described).catch(() => doubtful);
  return matches.flatMap((match) => {
    if (match !== doubtful) return match;
    return current.updatedAt > updatedAfter ? current : [];
  });
}

export const lobby = new Hono<HttpEnv>();

lobby.get('/', (c) => c.json([...c.env.games.keys()]));

lobby.get('/:game', async (c) => {
  // The directory may still hold the matches of a game that has been removed.
  if (!c.env.games.has(c.req.param('game'))) return c.json({ matches: [] });
  const time = (name: string) => {
    const value = parseInteger(c.req.query(name));
    return value > 0 ? value : undefined;
  };
  const over = c.req.query('isGameover')?.toLowerCase();
  const query: ListQuery = {
    gameName: c.req.param('game'),
    isGameover: over === 'true' || over === 'false' ? over === 'true' : undefined,
    updatedAfter: time('updatedAfter'),
    updatedBefore: time('updatedBefore'),
    limit: c.env.limits.listedMatches,
    maxBytes: c.env.limits.listingBytes,
  };
  const { updatedAfter, updatedBefore } = query;
  if (updatedAfter ?? updatedBefore) chargeLongRead(c.req.raw, c.env.limits);
  const listed = await directoryStub(c.env.env).list(query);
  const matches = updatedAfter ? await withOneChecked(listed, updatedAfter, c.env) : listed;
  return Response.json({ matches });
});

lobby.post('/:game/create', limitBody, async (c) => {
  const body = await readBody(c);
  const gameName = c.req.param('game');
  const { clock, bots } = body;
  const options = {
    gameName,
    numPlayers: body.numPlayers === undefined ? undefined : parseInteger(body.numPlayers),
    setupData: body.setupData,
    unlisted: Boolean(body.unlisted),
    clock: clock ? validate(timeControlSchema, clock, 'bad-clock', 'clock') : undefined,
    bots: bots ? validate(botSeatsSchema, bots, 'bad-bot', 'bots') : undefined,
  };
  const matchID = await createMatch(options, addressOf(c.req.raw), c.env, idempotencyKeyOf(c));
  return c.json({ matchID });
});

lobby.get('/:game/:id', async (c) => {
  return Response.json(await unwrap(matchOf(c).describe(c.req.param('game'))));
});

lobby.post('/:game/:id/join', limitBody, async (c) => {
  const body = await readBody(c);
  const name = checkName(body.playerName || '', 'playerName', c.env.limits);
  const data = checkData(body.data, c.env.limits);
  const key = idempotencyKeyOf(c);
  const secret = await secretFor(key, 'seat', c.req.param('id'));
  const person = { name, data, ...(await credentialsFor(c, body, secret)) };
  const headers = c.env.hooks.onJoin && Object.fromEntries(c.req.raw.headers);
  const address = addressOf(c.req.raw);
  const seat = await unwrap(
    matchOf(c).join(c.req.param('game'), parseSeat(body), person, address, headers),
  );
  // If this request is a repeat, the seat has the credentials that were generated the first time.
  const first =
    key &&
    c.env.generateCredentials &&
    (await unwrap(matchOf(c).credentialsOf(person.credentialsHash)));
  const playerCredentials = first || person.credentials || secret;
  // As on the stock server, a seat that was asked for as a number is given back as one.
  return Response.json({
    playerID: parseSeat(body) === seat ? body.playerID : seat,
    playerCredentials,
  });
});

lobby.post('/:game/:id/leave', limitBody, async (c) => {
  const claim = await parseClaim(c, await readBody(c));
  await unwrap(matchOf(c).leave(claim));
  return c.json({});
});

lobby.on('POST', ['/:game/:id/update', '/:game/:id/rename'], limitBody, async (c) => {
  const body = await readBody(c);
  const claim = await parseClaim(c, body);
  const { newName, data } = body;
  if (data === undefined && !newName) {
    throw new Refused('name-required', 'newName or data is required');
  }
  const name = newName ? checkName(newName, 'newName', c.env.limits) : undefined;
  await unwrap(matchOf(c).update(claim, { name, data: checkData(data, c.env.limits) }));
  return c.json({});
});

lobby.post('/:game/:id/playAgain', limitBody, async (c) => {
  const body = await readBody(c);
  const claim = await parseClaim(c, body);
  const overrides = {
    numPlayers: parseInteger(body.numPlayers) || undefined,
    setupData: body.setupData || undefined,
    unlisted: body.unlisted === undefined ? undefined : Boolean(body.unlisted),
  };
  const nextMatchID = await unwrap(matchOf(c).playAgain(claim, overrides, addressOf(c.req.raw)));
  return c.json({ nextMatchID });
});
