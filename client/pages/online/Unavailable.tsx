import type { FunctionComponent, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { MatchSummary } from '../../../protocol/device';
import type { RefusalCode } from '../../../protocol/refusals';
import { setPendingJoin } from '../../storage/joins';
import { copyID, loadGame } from '../../storage/saved-games';
import { findSeat } from '../../storage/seats';
import { savedSummaries } from '../../storage/summaries';
import { fetchDeviceMatches } from '../../transport/lists';
import { Await } from '../../ui/Await';
import { LoadingPage, Notice } from '../../ui/Page';
import { savedGamePath } from '../../ui/paths';
import { refusalText } from '../../ui/refusals';
import { text } from './text';

/** The match may have ended after this browser last heard of it, which the cookie's list knows. */
async function findEnding(matchID: string): Promise<MatchSummary | undefined> {
  const listed = await fetchDeviceMatches().catch(() => []);
  return [...listed.map(({ summary }) => summary), ...savedSummaries()].find(
    (summary) => summary.matchID === matchID && summary.status === 'over',
  );
}

function Redirect({ to }: { to: string }): VNode {
  const { route } = useLocation();
  useEffect(() => route(to, true), []);
  return <LoadingPage />;
}

export function isGone(code: RefusalCode): boolean {
  return code === 'match-not-found' || code === 'match-expired';
}

interface UnavailableProps {
  matchID: string;
  code: RefusalCode;
  /** Whether this page has shown the match. */
  wasOpen?: boolean;
}

/** What stands in for a match that is gone, or out of reach: this browser's copy, or the reason. */
export async function loadUnavailable({
  matchID,
  code,
  wasOpen,
}: UnavailableProps): Promise<FunctionComponent> {
  if (isGone(code)) setPendingJoin(matchID);
  const id = copyID(matchID);
  const copy = (await loadGame(id).catch(() => undefined))?.online;
  if (copy) return () => <Redirect to={savedGamePath({ id, game: copy.gameName })} />;
  const ending = isGone(code) ? await findEnding(matchID) : undefined;

  return () => {
    const { unreachable, noMatch, noMatchWhy, deleted, deletedWhy, results, noReplay } = text();
    if (code === 'game-failed' && !findSeat(matchID))
      return <Notice title={text().noSpectators} detail={text().noSpectatorsWhy} />;
    if (!isGone(code))
      return <Notice title={unreachable} detail={refusalText()[code]} offerReload />;
    if (!ending && !wasOpen && !findSeat(matchID))
      return <Notice title={noMatch} detail={noMatchWhy} />;
    const detail = [ending?.result && results[ending.result], ending ? noReplay : deletedWhy];
    return <Notice title={deleted} detail={detail.filter(Boolean).join(' ')} />;
  };
}

export function Unavailable(props: UnavailableProps): VNode {
  return <Await load={() => loadUnavailable(props)}>{(Loaded) => <Loaded />}</Await>;
}
