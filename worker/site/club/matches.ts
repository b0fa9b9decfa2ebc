// A club's dealings with the host: the matches that it has yet to make, and making and stopping them.
// Each call is safe to repeat.

import type { ActionName } from '../../../games/traits';
import {
  CLUB_LIMITS,
  TOURNAMENT_DEFAULTS as DEFAULTS,
  type ClubMatch,
} from '../../../protocol/club/club';
import { byteLength } from '../../../protocol/json';
import { isSlow, type Terms } from '../../../protocol/table';
import type { Extension, HostApi, NewMatch } from '../../host';
import { logError } from '../../host/log';
import { DAY_MS } from '../../host/match/core/schedule';
import { claimOf } from '../../host/match/runtime/admission';
import { Refused } from '../../host/refused';
import { secretFor } from '../../host/secrets';
import { sealedFor } from '../device/cookie';
import { devices } from '../device/extension';
import type { DeviceEnv } from '../device/object';
import type { StoredClub } from './model';
import type { ClubTag, Referee } from './referee';

const TOURNAMENT_ACTIONS: ActionName[] = ['resign', 'draw', 'claim'];

/** A rematch would be made by the host, and the club would not hear of it. */
const FREE_ACTIONS: ActionName[] = [...TOURNAMENT_ACTIONS, 'abort', 'takeback'];

export interface OwedMatch extends Pick<ClubMatch, 'id' | 'players'> {
  terms: Terms;
  botLevel?: number;
  rules: Omit<ClubTag, 'clubID' | 'id'>;
}

const isOwed = ({ matchID, result }: ClubMatch): boolean => !matchID && !result;

export function owedMatches({ tournament, evening }: StoredClub): OwedMatch[] {
  const owed = evening.matches.filter(isOwed).map((match): OwedMatch => {
    const hasDays = isSlow(match.terms.clock);
    const waitMs = hasDays ? DEFAULTS.roundDays * DAY_MS : DEFAULTS.waitSeconds * 1000;
    const holdsOthersUp = match.tableID !== undefined;
    return { ...match, rules: { waitMs, holdsOthersUp, isTournament: false } };
  });
  if (!tournament || tournament.realBoards) return owed;
  const { terms, botLevel, waitSeconds, rounds } = tournament;
  const { matches, closesAt } = rounds.at(-1)!;
  const rules = { waitMs: waitSeconds * 1000, closesAt, holdsOthersUp: true, isTournament: true };
  return [
    ...matches.filter(isOwed).map((match) => ({ ...match, terms, botLevel, rules })),
    ...owed,
  ];
}

interface MadeMatch {
  matchID: string;
  /** By seat. */
  credentials: (string | null)[];
}

export type ClubsExtension = Extension<never, Referee>;

/** Throws again unless this is a refusal that a further try would only get too. */
function unlessFinal(error: unknown): void {
  if (!(error instanceof Refused) || error.info.code === 'unavailable') throw error;
}

export class MatchMaker {
  readonly #host: HostApi;
  readonly #env: DeviceEnv;
  readonly #extension: ClubsExtension;

  constructor(host: HostApi, env: DeviceEnv, extension: ClubsExtension) {
    this.#host = host;
    this.#env = env;
    this.#extension = extension;
  }

  /** Throws `Refused` for terms that make no match, while there is still somebody to tell. Gives any partnerships. */
  async check(terms: Terms, botLevel?: number): Promise<ClubMatch['sides']> {
    if (byteLength(JSON.stringify(terms.setupData) ?? '') > CLUB_LIMITS.setupBytes) {
      throw new Refused('too-large', `setupData may have at most ${CLUB_LIMITS.setupBytes} bytes`);
    }
    const players = [{ name: 'Member' }, ...(botLevel === undefined ? [] : [{ bot: botLevel }])];
    const { sides } = await this.#host
      .checkMatch(this.#env, { ...terms, players })
      .catch((error: unknown) => {
        if (!(error instanceof Refused) || error.info.code !== 'bad-player-count') throw error;
        throw new Refused(
          error.info.code,
          `${terms.gameName} is not for ${terms.numPlayers} players`,
        );
      });
    return sides.length < terms.numPlayers ? sides.map((side) => side.map(Number)) : undefined;
  }

  /** Nothing if the host will never make it, as when a deploy has taken its game away. */
  async make(club: StoredClub, owed: OwedMatch): Promise<MadeMatch | undefined> {
    const { id, players, terms, botLevel, rules } = owed;
    const purpose = `${id}`;
    const members = players.map((each) => club.members.find(({ memberID }) => memberID === each));
    const credentials = await Promise.all(
      members.map(async (member) => (member ? secretFor(member.seatSecret, purpose) : null)),
    );
    const match: NewMatch = {
      ...terms,
      players: members.map((member, seat) =>
        member ? { name: member.name, credentials: credentials[seat]! } : { bot: botLevel! },
      ),
      tag: { club: { clubID: club.clubID, id, ...rules } satisfies ClubTag },
      actions: rules.isTournament ? TOURNAMENT_ACTIONS : FREE_ACTIONS,
      refereed: true,
      clockWaits: rules.isTournament && terms.clock !== undefined,
      idempotencyKey: await secretFor(club.secret, purpose),
    };
    const created = await this.#host.createMatch(this.#env, match).catch((error: unknown) => {
      unlessFinal(error);
      logError('club', club.clubID, error);
    });
    if (!created) return undefined;

    const { matchID } = created;
    // Gives each browser its seat, so that it is notified. All at once, since each may be slow.
    const links = members.flatMap((member, seat) =>
      (member?.devices ?? []).map(async ({ deviceID, sealedCredentials }) => {
        const link = { deviceID, sealedCredentials: sealedFor(sealedCredentials, purpose) };
        const claim = await claimOf(`${seat}`, credentials[seat]);
        await this.#host.call(this.#env, devices, matchID).linkDevice(claim, link);
      }),
    );
    // A seat that has been left needs no link.
    await Promise.all(links.map((linking) => linking.catch(unlessFinal)));
    return { matchID, credentials };
  }

  stop(matchID: string): Promise<void> {
    return this.#host.call(this.#env, this.#extension, matchID).stopClubMatch().catch(unlessFinal);
  }
}
