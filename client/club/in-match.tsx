// What a club adds to the page of one of its matches.

import type { VNode } from 'preact';
import { findMatch, type Round } from '../../protocol/club/club';
import { isContending, type Table } from '../../protocol/table';
import type { Conversation } from '../chat/conversation';
import { halves } from '../match-view/names';
import type { Status } from '../match-view/status';
import type { OnlineSession } from '../session/online-session';
import { savedClubs } from '../storage/clubs';
import { fetchDeviceMatches } from '../transport/lists';
import { Button } from '../ui/Button';
import { clubPath, matchPath } from '../ui/paths';
import { currentClub, dueSeat, enterClub, noteCalled } from './current';
import { fetchClub } from './requests';
import { nameIn, type ClubSession } from './session';
import { countdownOf, text, whenOf } from './text';

type Prompt = Partial<Status> & { actions?: VNode };

export class ClubOfMatch {
  readonly #session: ClubSession;
  readonly #matchID: string;

  constructor(session: ClubSession, matchID: string) {
    this.#session = session;
    this.#matchID = matchID;
    noteCalled(matchID);
  }

  get link(): { path: string; label: string; place?: string } {
    const { round } = this.#found ?? {};
    const place = round && text().round(this.#roundNumber(round));
    return { path: clubPath(this.#session.clubID), label: text().back, place };
  }

  /** Only for a member. */
  get conversation(): Conversation | undefined {
    return this.#session.key ? this.#session.conversation : undefined;
  }

  /** What the status line says of the club. */
  prompt(match: OnlineSession): Prompt | undefined {
    const session = this.#session;
    const [table, seat] = [match.table.value, match.seat.value?.playerID];
    const due = dueSeat(session);
    const verdict = match.cursor.over.value ? this.#verdict(table) : undefined;
    if (due && due.matchID !== this.#matchID) {
      const href = matchPath(due.matchID);
      const detail = due.round
        ? text().roundWaits(this.#roundNumber(due.round))
        : text().matchWaits;
      return {
        detail,
        ...verdict,
        actions: <Button look="primary small" label={text().toYourMatch} href={href} />,
      };
    }
    const [challenge] = session.challenges;
    const label = challenge ? text().challenged : text().back;
    const actions = <Button look="primary small" label={label} href={this.link.path} />;
    if (verdict) return { ...verdict, actions };
    if (seat === undefined) return challenge && { actions };
    return isContending(table, seat) ? this.#waiting(table) : { actions };
  }

  get #found(): ReturnType<typeof findMatch> {
    const club = this.#session.club.value;
    return club && findMatch(club, this.#matchID);
  }

  #roundNumber(round: Round): number {
    return this.#session.club.value!.tournament!.rounds.indexOf(round) + 1;
  }

  /** The club's result, where the match itself would tell another. */
  #verdict({ gameover }: Table): Prompt {
    const { result, players = [] } = this.#found?.match ?? {};
    const names = players.map((id) => nameIn(this.#session.club.value!, id));
    if (result?.how === 'entered') {
      const [first, second] = result.points.map(halves);
      return {
        headline: text().entered,
        detail: `${names[0]} ${first}–${second} ${names[1]}`,
        won: false,
      };
    }
    const isStopped = gameover?.reason === 'aborted' && !gameover.by && !result?.absent;
    if (result?.how !== 'forfeit') return isStopped ? { detail: text().stopped } : {};
    const [winner, loser] = [1, 0].map((points) => names[result.points.indexOf(points)]);
    if (!result.absent) return { headline: text().wins(winner), detail: text().hasLeft(loser) };
    return { detail: text().didNotCome(loser) };
  }

  #waiting({ seats, moved, clock, clockWaits }: Table): Prompt | undefined {
    const session = this.#session;
    const { round, match } = this.#found ?? {};
    const hasYetToCome = (id: string) => (round && clock ? clockWaits : !moved.includes(id));
    const away = seats.find(({ id, connected }) => !connected && hasYetToCome(id));
    if (!away || !match) return undefined;
    const name = nameIn(session.club.value!, match.players[Number(away.id)]);
    if (round?.closesAt) return { detail: text().hasUntil(name, whenOf(round.closesAt)) };
    const waitMs = (session.club.value!.tournament?.waitSeconds ?? 0) * 1000;
    const leftMs = round ? round.startedAt + waitMs - session.serverNow() : 0;
    return {
      detail: leftMs > 0 ? text().mayForfeit(name, countdownOf(leftMs)) : text().notHereYet(name),
    };
  }
}

/**
 * A match does not name its club, since its link may go to outsiders. So this asks the browser's own
 * clubs, unless the tab is in the right one.
 */
export async function findClubOf(matchID: string): Promise<ClubOfMatch | undefined> {
  const session = currentClub();
  const club = session?.club.peek();
  if (club && findMatch(club, matchID)) return new ClubOfMatch(session!, matchID);
  // This brings back the clubs that storage has lost.
  if (savedClubs().length === 0) await fetchDeviceMatches();
  for (const saved of savedClubs()) {
    const found = await fetchClub(saved).catch(() => undefined);
    if (found && findMatch(found, matchID))
      return new ClubOfMatch(enterClub(saved.clubID), matchID);
  }
  return undefined;
}
