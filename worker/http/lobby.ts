import type { LobbyAPI } from 'boardgame.io';
import { Hono, type Context } from 'hono';
import { lengthOf, type Limits } from '../../protocol/limits';
import { botSeatsSchema, timeControlSchema } from '../../protocol/schemas';
import type { ListQuery } from '../directory';
import { conform, readBody, type Body } from '../input';
import type { SeatClaim } from '../match/core/seats';
import { openMatch } from '../match/runtime/rematch';
import { addressOf } from '../quota';
import { Refused, unwrap } from '../refused';
import { hashOf, randomText } from '../secrets';
import type { Settings } from '../settings';
import { directoryStub, matchStub } from '../match/runtime/stub';

// The stock Lobby API. Checks come in the stock server's order, with its statuses and texts.

type MatchRoute = Context<{ Bindings: Settings }, '/:game/:id'>;

const FORBIDDEN = { status: 403 };

function integerIn(value: unknown): number {
  return typeof value === 'string' || typeof value === 'number' ? parseInt(`${value}`, 10) : NaN;
}

function seatIn({ playerID }: Body): string | undefined {
  if (playerID === undefined || playerID === null) return undefined;
  return typeof playerID === 'string' ? playerID : JSON.stringify(playerID);
}

function checkName(name: unknown, field: string, { nameLength }: Limits): string {
  if (typeof name !== 'string') {
    throw new Refused('malformed', `${field} must be a string, got ${typeof name}`, FORBIDDEN);
  }
  if (name.trim() === '') throw new Refused('name-required', `${field} is required`);
  if (lengthOf(name) <= nameLength) return name;
  throw new Refused('name-too-long', `${field} may have at most ${nameLength} characters`);
}

async function claimIn(c: MatchRoute, body: Body): Promise<SeatClaim> {
  const seat = seatIn(body);
  if (seat === undefined) throw new Refused('malformed', 'playerID is required', FORBIDDEN);
  return { gameName: c.req.param('game'), seat, credentialsHash: await hashOf(body.credentials) };
}

const bodyOf = (c: Context<{ Bindings: Settings }>) => readBody(c.req.raw, c.env.limits);
const matchOf = (c: MatchRoute) => matchStub(c.env.env, c.req.param('id'));

/** Only a match knows when it was last played in, so a filter by time has to ask each. */
async function withinTimes(matches: LobbyAPI.Match[], query: ListQuery, { env }: Settings) {
  const { updatedAfter = 0, updatedBefore = Infinity } = query;
  const current = await Promise.all(
    matches.map(async (match) => {
      if (match.gameover !== undefined) return match;
      return unwrap(matchStub(env, match.matchID).describe(match.gameName)).catch(() => match);
    }),
  );
  return current.filter(({ updatedAt }) => updatedAt > updatedAfter && updatedAt < updatedBefore);
}

export const lobby = new Hono<{ Bindings: Settings }>();

lobby.get('/', (c) => c.json([...c.env.games.keys()]));

lobby.get('/:game', async (c) => {
  const time = (name: string) => {
    const value = integerIn(c.req.query(name));
    return value > 0 ? value : undefined;
  };
  const over = c.req.query('isGameover')?.toLowerCase();
  const query: ListQuery = {
    gameName: c.req.param('game'),
    isGameover: over === 'true' || over === 'false' ? over === 'true' : undefined,
    updatedAfter: time('updatedAfter'),
    updatedBefore: time('updatedBefore'),
    limit: c.env.limits.listedMatches,
  };
  const listed = await directoryStub(c.env.env).list(query);
  const byTime = query.updatedAfter ?? query.updatedBefore;
  return Response.json({ matches: byTime ? await withinTimes(listed, query, c.env) : listed });
});

lobby.post('/:game/create', async (c) => {
  const body = await bodyOf(c);
  const gameName = c.req.param('game');
  const { clock, bots } = body;
  const plan = {
    gameName,
    numPlayers: body.numPlayers === undefined ? undefined : integerIn(body.numPlayers),
    setupData: body.setupData,
    unlisted: Boolean(body.unlisted),
    clock: clock ? conform(timeControlSchema, clock, 'bad-clock', 'clock') : undefined,
    bots: bots ? conform(botSeatsSchema, bots, 'bad-bot', 'bots') : undefined,
  };
  return c.json({ matchID: await openMatch(plan, addressOf(c.req.raw), c.env) });
});

lobby.get('/:game/:id', async (c) => {
  return Response.json(await unwrap(matchOf(c).describe(c.req.param('game'))));
});

lobby.post('/:game/:id/join', async (c) => {
  const body = await bodyOf(c);
  const name = checkName(body.playerName || '', 'playerName', c.env.limits);
  const playerCredentials = randomText();
  const credentialsHash = await hashOf(playerCredentials);
  const person = { name, data: body.data, credentialsHash };
  const seat = await unwrap(matchOf(c).join(c.req.param('game'), seatIn(body), person));
  return Response.json({ playerID: body.playerID ?? seat, playerCredentials });
});

lobby.post('/:game/:id/leave', async (c) => {
  const claim = await claimIn(c, await bodyOf(c));
  await unwrap(matchOf(c).leave(claim));
  return c.json({});
});

lobby.on('POST', ['/:game/:id/update', '/:game/:id/rename'], async (c) => {
  const body = await bodyOf(c);
  const claim = await claimIn(c, body);
  const { newName, data } = body;
  if (data === undefined && !newName) {
    throw new Refused('name-required', 'newName or data is required');
  }
  const name = newName ? checkName(newName, 'newName', c.env.limits) : undefined;
  await unwrap(matchOf(c).update(claim, { name, data }));
  return c.json({});
});

lobby.post('/:game/:id/playAgain', async (c) => {
  const body = await bodyOf(c);
  const claim = await claimIn(c, body);
  const wishes = {
    numPlayers: integerIn(body.numPlayers) || undefined,
    setupData: body.setupData || undefined,
    unlisted: body.unlisted === undefined ? undefined : Boolean(body.unlisted),
  };
  const nextMatchID = await unwrap(matchOf(c).playAgain(claim, wishes, addressOf(c.req.raw)));
  return c.json({ nextMatchID });
});
