/** The other matches that wait for this player's move: the way to the next, and the app's badge. */
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { MatchSummary } from '../../../protocol/device';
import { isWaitingTurn } from '../../../protocol/push';
import { isLive, isSlow } from '../../../protocol/table';
import { pageVisible } from '../../match-view/screen';
import { isInstalled, pushState } from '../../notifications/subscription';
import { setBadge } from '../../notifications/waiting';
import type { OnlineSession } from '../../session/online-session';
import { savedSeats } from '../../storage/seats';
import { savedSummaries, saveReportedSummaries } from '../../storage/summaries';
import { fetchDeviceMatches } from '../../transport/lists';
import { Button } from '../../ui/Button';
import { matchPath } from '../../ui/paths';
import { text } from './text';

/** The host's list lags behind a match that has just been left, so what its page saw counts too. */
async function fetchSummaries(): Promise<MatchSummary[]> {
  const reported = (await fetchDeviceMatches()).map(({ summary }) => summary);
  saveReportedSummaries(reported);
  const saved = savedSummaries();
  return reported.map((each) => saved.find(({ matchID }) => matchID === each.matchID) ?? each);
}

export function NextMatch({ session }: { session: OnlineSession }): VNode | null {
  const { matchID, status, toMove, clock } = session.table.value;
  const myTurn = status === 'playing' && session.mySeats.some((seat) => toMove.includes(seat));
  const isInPlay = status === 'playing' && session.seat.value && clock && isLive(clock.control);
  const [others, setOthers] = useState<MatchSummary[]>();
  // It costs a request, so it is asked only where something is likely to show: as the page comes
  // into view, and as the turn passes, which in a quick match counts only once a minute.
  const hasOthers =
    !isInPlay && savedSeats().some((seat) => !seat.over && seat.matchID !== matchID);
  const asks = pageVisible.value && (hasOthers || pushState.value === 'on' || isInstalled());
  const periodMs = isSlow(clock?.control) ? 1 : 60_000;
  const period = useMemo(() => Math.floor(performance.now() / periodMs), [myTurn]);
  useEffect(() => {
    if (!asks) return setOthers(undefined);
    fetchSummaries().then(
      (all) => setOthers(all.filter((each) => each.matchID !== matchID && isWaitingTurn(each))),
      () => {},
    );
  }, [asks, period]);
  useEffect(() => others && setBadge(others.length + Number(myTurn)), [others, myTurn]);

  if (!others?.length || isInPlay) return null;
  // In a fixed order, so that somebody who passes over matches comes to each in turn.
  const ids = others.map((other) => other.matchID).toSorted();
  const name = text().nextMatch(ids.length);
  return (
    <Button
      look="quiet small"
      label={`${text().next} (${ids.length})`}
      aria-label={name}
      title={name}
      href={matchPath(ids.find((id) => id > matchID) ?? ids[0])}
    />
  );
}
