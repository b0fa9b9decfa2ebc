// The extension for clubs, and its routes. docs/reference/clubs.md describes them.
//
//   model, evening, tournament, pairing, actions   a club's rules, with no storage or sockets
//   object, room, sockets, matches                 its Durable Object
//   referee                                        its part in each of its matches

import { Hono, type Context } from 'hono';
import { timingSafeEqual } from 'hono/utils/buffer';
import type * as v from 'valibot';
import type { TableGame, TableTraits } from '../../../games/traits';
import { CLUBS_PATH, currentMembers } from '../../../protocol/club/club';
import { standingsOf } from '../../../protocol/club/standings';
import { IDEMPOTENCY_HEADER } from '../../../protocol/refusals';
import type { Extension, HostApi } from '../../host';
import { refusalResponse } from '../../host/http/router';
import { checkIdempotencyKey, checkName, parseJson, validate } from '../../host/input';
import { toRefusalInfo } from '../../host/log';
import { rejectUpgrade } from '../../host/match/runtime/connection';
import { addressOf, chargeNewMatch } from '../../host/quota';
import { HOUR, requireRate } from '../../host/rates';
import { Refused } from '../../host/refused';
import { stubOf, unwrap, type Stub } from '../../host/rpc';
import { hashCredentials, isMatchID, secretFor, toMatchID } from '../../host/secrets';
import { seal, writeSecret } from '../device/cookie';
import { callerOf, ownPagesOnly, privateReply } from '../device/extension';
import type { Holder } from './model';
import type { ClubEnv, ClubObject } from './object';
import { Referee } from './referee';
import { clubNotFound } from './room';
import { actionSchema, nameSchema, tournamentSchema } from './schemas';

type TraitsOf = (gameName: string) => TableTraits | undefined;

export function clubsFor(
  games: readonly Partial<Pick<TableGame, 'name' | 'table'>>[],
): Extension<ClubEnv, Referee> {
  const traitsOf: TraitsOf = (gameName) =>
    games.find(({ name = 'default' }) => name === gameName)?.table;
  return {
    name: 'clubs',
    routes: {
      [CLUBS_PATH]: (request, env, host) => routes.fetch(request, { ...env, host, traitsOf }),
    },
    attach: (match, env) =>
      new Referee(match as ConstructorParameters<typeof Referee>[0], {
        report: ({ clubID, id }, result) => clubStub(env, clubID).report(id, result),
        noteOut: ({ clubID, id }, out) => clubStub(env, clubID).noteOut(id, out),
        traitsOf,
        uptime: env.TAVOLO_UPTIME,
      }),
    calls: ['stopClubMatch'],
  };
}

/** A club's id has a match's check characters, so a mistyped one wakes no object. */
function clubStub({ CLUBS }: ClubEnv, clubID: string): Stub<ClubObject> {
  if (!CLUBS) throw new Refused('unsupported', 'Clubs need the CLUBS binding');
  if (!isMatchID(clubID)) throw clubNotFound();
  return stubOf(CLUBS, clubID, unwrap);
}

type RouteEnv = { Bindings: ClubEnv & { host: HostApi; traitsOf: TraitsOf } };
type Call = Context<RouteEnv>;

const clubOf = (c: Call) => clubStub(c.env, c.req.param('id')!);
const limitsOf = ({ env }: Call) => env.host.limitsOf(env);

async function bodyOf<Body>(c: Call, schema: v.GenericSchema<unknown, Body>): Promise<Body> {
  return validate(schema, parseJson(await c.req.text(), limitsOf(c)), 'malformed', 'body');
}

const keyOf = ({ req }: Call) => req.header('Authorization')?.replace(/^Bearer +/i, '');

async function holderOf(key: string | undefined): Promise<Holder> {
  if (!key) throw new Refused('bad-credentials', 'Send a key, as Authorization: Bearer <key>');
  return { keyHash: (await hashCredentials(key))!, seatSecret: await secretFor(key, 'club seats') };
}

/** The same for a request that is repeated with its `Idempotency-Key`. */
function newSecret({ req }: Call, ...purpose: string[]): Promise<string> {
  const key = checkIdempotencyKey(req.header(IDEMPOTENCY_HEADER), IDEMPOTENCY_HEADER);
  return secretFor(key, ...purpose);
}

const chargeMatch = (c: Call) =>
  chargeNewMatch(addressOf(c.req.raw), { env: c.env, limits: limitsOf(c) });

const routes = new Hono<RouteEnv>({ strict: false }).basePath(CLUBS_PATH);

routes.get('/:id/socket', async (c) => {
  if (c.req.header('Upgrade')?.toLowerCase() !== 'websocket') {
    throw new Refused('malformed', 'This path takes a WebSocket', { status: 426 });
  }
  try {
    return await clubOf(c).fetch(c.req.raw);
  } catch (error) {
    return rejectUpgrade(toRefusalInfo(error, 'club'));
  }
});

routes.use(privateReply);

routes.post('/', async (c) => {
  const name = checkName((await bodyOf(c, nameSchema)).name, 'name', limitsOf(c));
  await chargeMatch(c);
  const clubID = toMatchID(await newSecret(c, 'club'));
  const key = await newSecret(c, 'club organiser');
  await clubStub(c.env, clubID).create(clubID, name, (await holderOf(key)).keyHash);
  return c.json({ clubID, key });
});

routes.get('/:id', async (c) => {
  const { club, you, here } = await clubOf(c).read(await hashCredentials(keyOf(c)));
  const tournament = club.tournament && {
    ...club.tournament,
    standings: standingsOf(club.tournament).map(({ entries: _entries, ...row }) => row),
  };
  const members = currentMembers(club);
  const formerMembers = club.members.filter(({ left }) => left);
  return Response.json({
    ...club,
    members,
    formerMembers,
    tournament,
    here,
    ...you,
    seat: you.seats[0],
  });
});

routes.get('/:id/past/:time', async (c) =>
  Response.json(await clubOf(c).readPast(Number(c.req.param('time')))),
);

routes.delete('/:id', async (c) => {
  const { keyHash } = await holderOf(keyOf(c));
  const secret = c.env.TAVOLO_OWNER_SECRET;
  const isOwner = secret && (await timingSafeEqual(secret, keyOf(c)!));
  await clubOf(c).delete(isOwner ? undefined : keyHash);
  return c.json({});
});

routes.post('/:id/members', async (c) => {
  const { name } = await bodyOf(c, nameSchema);
  const key = await newSecret(c, 'club member', c.req.param('id'));
  const memberID = await clubOf(c).join(await holderOf(key), name, await hashCredentials(keyOf(c)));
  return c.json({ memberID, key });
});

routes.post('/:id/actions', async (c) => {
  const holder = await holderOf(keyOf(c));
  const action = await bodyOf(c, actionSchema);
  if (action.type === 'openTable') await chargeMatch(c);
  await clubOf(c).act(holder, action);
  return c.json({});
});

routes.post('/:id/tournaments', async (c) => {
  const { keyHash } = await holderOf(keyOf(c));
  const options = await bodyOf(c, tournamentSchema);
  // Each makes many matches at once.
  const most = Math.ceil(limitsOf(c).matchesPerHour / 10);
  const rule = `One address may start ${most} tournaments an hour`;
  requireRate(`tournaments ${addressOf(c.req.raw)}`, most, HOUR, rule, 'too-many-matches');
  const { setupData = c.env.traitsOf(options.gameName)?.tournamentSetup } = options;
  await clubOf(c).start(keyHash, { ...options, setupData });
  return c.json({});
});

// Ties a membership to the browser's cookie. As with a seat, a browser that has none asks twice.
routes.post('/:id/device', ownPagesOnly, async (c) => {
  const caller = await callerOf(c);
  if (!caller) {
    if (c.env.DEVICES) writeSecret(c);
    return c.json({ newCookie: true });
  }
  const { keyHash, seatSecret } = await holderOf(keyOf(c));
  const link = { deviceID: caller.deviceID, sealedCredentials: await seal(caller, seatSecret) };
  const name = await clubOf(c).linkDevice(keyHash, link);
  const clubID = c.req.param('id');
  const sealedKey = await seal(caller, keyOf(c)!);
  await caller.device.setClub(clubID, { clubID, name, sealedKey, at: Date.now() });
  return c.json({});
});

routes.notFound(() => refusalResponse({ code: 'route-not-found', message: 'Not Found' }));
routes.onError((error) => refusalResponse(toRefusalInfo(error, 'club')));
