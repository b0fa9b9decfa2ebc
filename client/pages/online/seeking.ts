/** What a match's page does for somebody who came to it in search of an opponent. */
import { useLocation } from 'preact-iso';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { OpenTable, Terms } from '../../../protocol/table';
import { useGame } from '../../games/context';
import type { GameCard } from '../../games/contract';
import { describeClock, describeMatch } from '../../games/describe';
import { findTables, isPreferred, soughtTable, suits, takeFirst } from '../../match-list/new-match';
import type { OnlineSession } from '../../session/online-session';
import { removeSeat } from '../../storage/seats';
import { leaveMatch } from '../../transport/lobby';
import { matchPath } from '../../ui/paths';
import { useTimeout } from '../../ui/timers';
import { text } from './text';

/** The wait before each look at the other tables. Whoever comes later finds this one by themselves. */
const LOOK_DELAYS_MS = [1000, 2000, 4000, 8000, 16_000, 32_000, 64_000];

/**
 * Whether this is a table that `playAnyone` opened. Two people who tap at once each open one, so
 * the one whose match has the greater id moves over. The other moves only to a table that stays.
 * `other` is a table that does not suit, which its player may still choose.
 */
export function useSeeking(session: OnlineSession): { seeking: boolean; other?: OpenTable } {
  const { card } = useGame();
  const { route } = useLocation();
  const [looks, setLooks] = useState(1);
  const [other, setOther] = useState<OpenTable>();
  const seen = useRef<string[]>([]);
  const { matchID } = session.table.value;
  const seeking = soughtTable(card)?.matchID === matchID;
  const isAlone = (): boolean =>
    location.pathname === matchPath(matchID) &&
    session.table.value.seats.filter(({ name }) => name !== undefined).length === 1;

  async function look(): Promise<void> {
    const tables = await findTables(card).catch(() => []);
    const wanted = tables.filter(({ matchID: id }) => id < matchID || seen.current.includes(id));
    seen.current = tables.map((table) => table.matchID);
    setOther(tables.find((table) => looks < LOOK_DELAYS_MS.length && !suits(card, table)));
    const taken = isAlone() && (await takeFirst(card, wanted));
    if (!taken) return setLooks(looks + 1);
    // If this fails, the empty table expires. It is not listed while its maker is away.
    leaveMatch(session.table.value, session.seat.value!).catch(() => {});
    removeSeat(matchID);
    route(matchPath(taken), true);
  }

  useTimeout(seeking && looks <= LOOK_DELAYS_MS.length && looks, LOOK_DELAYS_MS[looks - 1], look);
  return { seeking, other };
}

/** Terms in full: unlike `describeMatch`, this names the usual rules and the lack of a clock. */
export function spellTerms(card: GameCard, terms: Omit<Terms, 'gameName'>): string {
  const rules = describeMatch(card, { ...terms, clock: undefined }).join(' · ');
  const clock = terms.clock ? describeClock(terms.clock) : text().noClock;
  return `${rules || text().usualRules} · ${clock}`;
}

/** Tells a guest at an open table, until they have moved, of terms that are not their own. */
export function otherTermsNotice(card: GameCard, session: OnlineSession): string | undefined {
  const { unlisted, firstMatchID, status, maker, moved, seats, clock } = session.table.value;
  const isNew = session.mySeats.some((seat) => seat !== maker && !moved.includes(seat));
  if (unlisted || firstMatchID || !isNew || status === 'over') return undefined;
  const { setupData } = session.record();
  const terms = { numPlayers: seats.length, setupData, clock: clock?.control };
  return isPreferred(card, terms) ? undefined : text().otherTerms(spellTerms(card, terms));
}

/** `?rematch`, by which the history challenges again, offers a rematch or accepts the other side's. */
export function useRematchRequest(session: OnlineSession): void {
  const { path, query, route } = useLocation();
  const isAsked = 'rematch' in query && session.connection.value === 'open';
  const mayOffer = session.mayAct({ type: 'rematch' });
  useEffect(() => {
    if (!isAsked || !mayOffer) return;
    route(path, true);
    // An offer of another game would be replaced by this one. The page shows it instead.
    if (!session.table.value.rematch?.terms) session.act({ type: 'rematch' });
  }, [isAsked, mayOffer]);
}
