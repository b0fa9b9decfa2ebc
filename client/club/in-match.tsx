// What a club adds to the page of one of its matches.

import type { VNode } from 'preact';
import { findMatch } from '../../protocol/club/club';
import type { Table } from '../../protocol/table';
import type { Conversation } from '../chat/conversation';
import type { Status } from '../match-view/status';
import type { OnlineSession } from '../session/online-session';
import { savedClubs } from '../storage/clubs';
import { fetchDeviceMatches } from '../transport/lists';
import { Button } from '../ui/Button';
import { clubPath, matchPath } from '../ui/paths';
import { currentClub, enterClub, isUrgent, noteCalled } from './current';
import { fetchClub } from './requests';
import type { ClubSession } from './session';
import { text, whenOf } from './text';

type Prompt = Partial<Status> & { actions?: VNode };

export class ClubOfMatch {
  readonly #session: ClubSession;
  readonly #matchID: string;

  constructor(session: ClubSession, matchID: string) {
    this.#session = session;
    this.#matchID = matchID;
    noteCalled(matchID);
  }

  get link(): { path: string; label: string } {
    return { path: clubPath(this.#session.clubID), label: text().back };
  }

  /** Only for a member. */
  get conversation(): Conversation | undefined {
    return this.#session.key ? this.#session.conversation : undefined;
  }

  /** What the status line says of the club. */
  prompt(match: OnlineSession): Prompt | undefined {
    const [table, isSeated, isOver] = [
      match.table.value,
      match.seat.value,
      match.cursor.over.value,
    ];
    const session = this.#session;
    const other = session.you.value.seats.find(
      (seat) => seat.matchID !== this.#matchID && isUrgent(session, seat),
    );
    if (other) {
      const href = matchPath(other.matchID);
      return { actions: <Button look="primary small" label={text().toYourMatch} href={href} /> };
    }
    const [challenge] = session.challenges;
    if (isOver || (challenge && !isSeated)) {
      const label = challenge ? text().challenged : text().back;
      return { actions: <Button look="primary small" label={label} href={this.link.path} /> };
    }
    return isSeated && table.status === 'playing' ? this.#waiting(table) : undefined;
  }

  #waiting({ seats, moved, clockWaits }: Table): Prompt | undefined {
    const { club } = this.#session;
    const { round, match } = (club.value && findMatch(club.value, this.#matchID)) ?? {};
    const away = seats.find(
      ({ id, connected }) => !connected && (clockWaits || !moved.includes(id)),
    );
    if (!away || !match) return undefined;
    const name = this.#session.nameOf(match.players[Number(away.id)]);
    if (!round) return { detail: text().notHereYet(name) };
    const { closesAt } = round;
    const minutes = Math.ceil(club.value!.tournament!.waitSeconds / 60);
    return {
      detail: closesAt ? text().hasUntil(name, whenOf(closesAt)) : text().mayForfeit(name, minutes),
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
