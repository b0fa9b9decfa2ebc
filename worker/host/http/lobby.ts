// boardgame.io's Lobby API, under /games. Checks come in the stock server's order, and refuse with
// its statuses and texts.

import type { LobbyAPI } from 'boardgame.io';
import { Hono, type Context } from 'hono';
import { asJson } from '../../../protocol/json';
import { IDEMPOTENCY_HEADER } from '../../../protocol/refusals';
import { botSeatsSchema } from '../../../protocol/schemas';
import { timeControlSchema } from '../../../protocol/time-control';
import { directoryStub, relayNear, type ListQuery } from '../directory';
import { requireApproval, type CreateEvent } from '../hooks';
import { checkData, checkIdempotencyKey, checkName, validate } from '../input';
import { claimOf, type SeatClaim } from '../match/runtime/admission';
import type { MatchObject } from '../match/runtime/object';
import { createMatch, matchStub } from '../match/runtime/stub';
import { addressOf, chargeLongRead } from '../quota';
import { Refused } from '../refused';
import type { Stub } from '../rpc';
import { secretFor } from '../secrets';
import { requireGame, type Settings } from '../settings';
import { limitBody, readBody, type HttpEnv, type RequestBody } from './body';
import { credentialsFor } from './credentials';

function parseInteger(value: unknown): number {
  return typeof value === 'string' || typeof value === 'number' ? parseInt(`${value}`, 10) : NaN;
}

function parseSeat({ playerID }: RequestBody): string | undefined {
  if (playerID === undefined || playerID === null) return undefined;
  return typeof playerID === 'string' ? playerID : JSON.stringify(playerID);
}

export async function parseClaim(c: Context<HttpEnv>, body: RequestBody): Promise<SeatClaim> {
  const seat = parseSeat(body);
  if (seat === undefined) throw new Refused('malformed', 'playerID is required', { status: 403 });
  return claimOf(seat, body.credentials, c.req.param('game'));
}

const idempotencyKeyOf = ({ req }: Context<HttpEnv>): string | undefined =>
  checkIdempotencyKey(req.header(IDEMPOTENCY_HEADER) || undefined, IDEMPOTENCY_HEADER);

/** Throws `Refused` unless `onCreate` allows the match that a request asks for. */
async function approveCreate(
  { env: { hooks, env }, req }: Context<HttpEnv>,
  event: Omit<CreateEvent, 'headers'>,
): Promise<void> {
  if (!hooks.onCreate) return;
  const ask = () => hooks.onCreate!(asJson({ ...event, headers: req.header() }), env);
  await requireApproval('onCreate', event.previousMatchID, ask);
}

export const matchOf = ({ env, req }: Context<HttpEnv>): Stub<MatchObject> =>
  matchStub(env, req.param('id')!);

/**
 * The directory hears of a move only now and then, so it also gives matches that may have moved
 * since `updatedAfter`. This asks the least likely of them. Asking all would cost a call each.
 */
async function withOneChecked(matches: LobbyAPI.Match[], updatedAfter: number, settings: Settings) {
  const [doubtful] = matches
    .filter(({ updatedAt }) => updatedAt <= updatedAfter)
    .sort((a, b) => a.updatedAt - b.updatedAt);
  if (!doubtful) return matches;
  const described = matchStub(settings, doubtful.matchID).describe(doubtful.gameName);
  const current = await described.catch(() => doubtful);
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
  if (!updatedAfter && !updatedBefore) {
    const { json } = await relayNear(c.req.raw, c.env.env).relayMatches(query);
    return c.body(json, 200, { 'Content-Type': 'application/json' });
  }
  chargeLongRead(c.req.raw, c.env.limits);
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
  requireGame(c.env, gameName);
  await approveCreate(c, { ...options, body });
  const matchID = await createMatch(options, addressOf(c.req.raw), c.env, idempotencyKeyOf(c));
  return c.json({ matchID });
});

lobby.get('/:game/:id', async (c) => Response.json(await matchOf(c).describe(c.req.param('game'))));

lobby.post('/:game/:id/join', limitBody, async (c) => {
  const body = await readBody(c);
  const name = checkName(body.playerName || '', 'playerName', c.env.limits);
  const data = checkData(body.data, "A seat's data", c.env.limits);
  const key = idempotencyKeyOf(c);
  const secret = await secretFor(key, 'seat', c.req.param('id'));
  const person = { name, data, ...(await credentialsFor(c, body, secret)) };
  const headers = c.env.hooks.onJoin && Object.fromEntries(c.req.raw.headers);
  const address = addressOf(c.req.raw);
  const seat = await matchOf(c).join(
    c.req.param('game'),
    parseSeat(body),
    person,
    address,
    headers,
  );
  // If this request is a repeat, the seat has the credentials that were generated the first time.
  const first =
    key && c.env.generateCredentials && (await matchOf(c).credentialsOf(person.credentialsHash));
  const playerCredentials = first || person.credentials || secret;
  // As on the stock server, a seat that was asked for as a number is given back as one.
  const playerID = parseSeat(body) === seat ? body.playerID : seat;
  return Response.json({ playerID, playerCredentials });
});

const LEAVING = ['/:game/:id/leave', '/:game/:id/leaveSlot', '/:game/:id/leaveGame'];

lobby.on('POST', LEAVING, limitBody, async (c) => {
  const claim = await parseClaim(c, await readBody(c));
  await matchOf(c).leave(claim, c.req.path.endsWith('Game'));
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
  const details = { name, data: checkData(data, "A seat's data", c.env.limits) };
  await matchOf(c).update(claim, details);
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
  const { game: gameName, id: previousMatchID } = c.req.param();
  await approveCreate(c, { gameName, previousMatchID, ...overrides, body });
  const nextMatchID = await matchOf(c).playAgain(claim, overrides, addressOf(c.req.raw));
  return c.json({ nextMatchID });
});
