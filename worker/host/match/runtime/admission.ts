// Who may come into a match: the check of credentials, a join through the Lobby API, and a socket's
// hello, whichever protocol carried it.

import type { PlayerID } from 'boardgame.io';
import type { Hello } from '../../../../protocol/frames';
import { asJson } from '../../../../protocol/json';
import { REMOVED } from '../../../../protocol/refusals';
import { seatNow } from '../../../../protocol/table';
import { HOOK_TIMEOUT_MS, requireApproval } from '../../hooks';
import { chargeNewMatch } from '../../quota';
import { matchNotFound, Refused } from '../../refused';
import { withTimeout } from '../../rpc';
import { hashCredentials, isMatchID } from '../../secrets';
import type { Settings } from '../../settings';
import type { MatchHeader, Occupant } from '../core/model';
import { fillSeat, findFreeSeat, requireOccupant, seatGivenTo } from '../core/seats';
import type { Viewer } from '../core/views';
import { chargeJoin } from './allowances';
import type { Room } from './room';

/** A seat and the credentials given for it, not yet checked. */
export interface SeatClaim {
  /** Absent where the route does not name the game. */
  gameName?: string;
  seat: PlayerID;
  credentialsHash: string | undefined;
  /** For a host that has credentials of its own. */
  credentials?: string;
}

export async function claimOf(
  seat: PlayerID,
  given: unknown,
  gameName?: string,
): Promise<SeatClaim> {
  const credentials = typeof given === 'string' ? given : undefined;
  return { gameName, seat, credentials, credentialsHash: await hashCredentials(credentials) };
}

const badCredentials = (): Refused => new Refused('bad-credentials', 'Invalid credentials');

/** Whether a person has taken any seat. Until then, a permissive host asks for no credentials. */
function hasJoined({ seats }: MatchHeader): boolean {
  return seats.some(({ credentialsHash }) => credentialsHash !== undefined);
}

/** By the author's `authenticateCredentials` or, without one, by those kept with the seat. */
async function opensSeat(
  { name, data, credentials }: Occupant,
  claim: SeatClaim,
  { authenticateCredentials, env }: Settings,
): Promise<boolean> {
  if (!authenticateCredentials) {
    return claim.credentialsHash === (await hashCredentials(credentials));
  }
  const player = structuredClone({ id: Number(claim.seat), name, data, credentials });
  const answer = authenticateCredentials(claim.credentials, player, env);
  return withTimeout(answer, 'authenticateCredentials', HOOK_TIMEOUT_MS);
}

/** Gives the seat, which has another id if it has moved. Throws `Refused` unless the claim opens it. */
export async function authenticate(room: Room, claim: SeatClaim): Promise<PlayerID> {
  const { settings } = room;
  const { header } = room.requireMatch(claim.gameName);
  const leaver = header.recentLeavers?.find(
    (left) => left.credentialsHash === claim.credentialsHash,
  );
  if (leaver?.removed) throw new Refused(REMOVED.code, REMOVED.message, REMOVED);
  const seat = seatNow(header, claim.seat);
  const occupant = requireOccupant(header, seat);
  const isOpen = settings.permissive && occupant.bot === undefined && !hasJoined(header);
  if (isOpen && !settings.authenticateCredentials) return seat;
  if (!isOpen && occupant.credentials === undefined) {
    if (claim.credentialsHash && claim.credentialsHash === occupant.credentialsHash) return seat;
    throw badCredentials();
  }

  const opens = await opensSeat(occupant, claim, settings);
  room.applyTimeouts();
  // The seat may have changed hands meanwhile.
  const latest = room.requireMatch().header;
  const { credentialsHash } = requireOccupant(latest, seatNow(latest, seat));
  if (!opens || credentialsHash !== occupant.credentialsHash) throw badCredentials();
  return seatNow(latest, seat);
}

interface JoinRequest {
  gameName: string;
  wanted: PlayerID | undefined;
  person: Occupant;
  address: string;
  headers: Record<string, string>;
}

/** Seats a person. A request that has been given a seat before gets that seat again. */
export async function join(
  room: Room,
  { gameName, wanted, person, address, headers }: JoinRequest,
): Promise<PlayerID> {
  const { header } = room.requireMatch(gameName);
  const given = seatGivenTo(header, person);
  if (given !== undefined) return given;
  const seat = findFreeSeat(room.requireMatch(), wanted);
  chargeJoin(header, address, room.settings.limits);

  const { hooks, env } = room.settings;
  const { matchID, tag } = header;
  const joiner = { playerID: seat, playerName: person.name!, data: person.data, headers };
  const players = header.seats.map(({ name, data, bot }, id) => ({ id: `${id}`, name, data, bot }));
  const event = asJson({ matchID, gameName, tag, players, ...joiner });
  if (hooks.onJoin) await requireApproval('onJoin', matchID, () => hooks.onJoin!(event, env));
  room.applyTimeouts();
  const match = room.requireMatch();
  // A bot may have been seated meanwhile, or the match may have ended.
  findFreeSeat(match, seat);
  // On a permissive host, sockets may have taken seats that nobody had joined.
  const withoutCredentials = room.connections.all().filter(({ viewer }) => {
    return typeof viewer === 'string' && !match.header.seats[Number(viewer)].credentialsHash;
  });
  room.commit(fillSeat(match, seat, person, Date.now()), { type: 'join', seat });
  const message = 'Somebody has joined the match, so its seats need credentials now';
  for (const connection of withoutCredentials) {
    room.presence.disconnect(connection, { code: 'bad-credentials', message });
  }
  return seat;
}

/** As the stock server does at a sync: unlisted, with no `setupData`, for two unless told otherwise. */
async function createOnDemand(room: Room, hello: Hello, address: string): Promise<void> {
  // An expired match is deleted first, and an object that a socket woke may not know its name.
  if (room.stored || !room.matchID) throw new Refused('unavailable', 'Connect again in a moment');
  await chargeNewMatch(address, room.settings);
  const { game: gameName, numPlayers = 2 } = hello;
  if (!room.stored)
    room.setUp(room.matchID, { gameName, numPlayers, unlisted: true }, { onDemand: true });
}

/**
 * Whether the hello's credentials come from a join, and so show that its match once existed. An
 * author's own may come from anywhere, unless the match has an id that only the Lobby API makes.
 */
function isReturning({ settings, matchID }: Room, { credentials }: Hello): boolean {
  return Boolean(credentials) && (!settings.authenticateCredentials || isMatchID(matchID));
}

/** Gives whose view the hello gets. Throws `Refused` unless the match exists, and it may have that. */
export async function admitHello(room: Room, hello: Hello, address: string): Promise<Viewer> {
  const { game: gameName, playerID: seat, credentials } = hello;
  const claim = seat === undefined ? undefined : await claimOf(seat, credentials, gameName);
  const returning = isReturning(room, hello);
  if (room.settings.permissive && !room.live && !returning)
    await createOnDemand(room, hello, address);
  room.applyTimeouts();
  const { game, header } = room.requireMatch(room.settings.permissive ? undefined : gameName);
  if (game.name !== gameName) {
    const message = `Match ${header.matchID} is one of ${game.name}, so another game needs another id`;
    throw new Refused('match-not-found', message);
  }
  // A spectator who came back first has made a blank match under the lost one's id.
  if (returning && header.onDemand && !hasJoined(header)) throw matchNotFound(header.matchID);
  return claim ? authenticate(room, claim) : null;
}
