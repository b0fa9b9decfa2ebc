import type { VNode } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { MatchSummary } from '../../../protocol/device';
import type { RefusalCode } from '../../../protocol/refusals';
import { setPendingJoin } from '../../storage/joins';
import { copyID, loadGame } from '../../storage/saved-games';
import { findSeat } from '../../storage/seats';
import { savedSummaries } from '../../storage/summaries';
import { fetchDeviceMatches } from '../../transport/lobby';
import { Await } from '../../ui/Await';
import { Notice } from '../../ui/Page';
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

/** Says why the host has no such match. `wasOpen` means that this page has shown it. */
function GoneMatch({ matchID, wasOpen }: { matchID: string; wasOpen?: boolean }): VNode {
  return (
    <Await load={() => findEnding(matchID)}>
      {(ending) => {
        const { noMatch, noMatchWhy, deleted, deletedWhy, results, noReplay } = text();
        if (!ending && !wasOpen && !findSeat(matchID))
          return <Notice title={noMatch} detail={noMatchWhy} />;
        const detail = [ending?.result && results[ending.result], ending ? noReplay : deletedWhy];
        return <Notice title={deleted} detail={detail.filter(Boolean).join(' ')} />;
      }}
    </Await>
  );
}

function Redirect({ to }: { to: string }): null {
  const { route } = useLocation();
  useEffect(() => route(to, true), []);
  return null;
}

/** Goes to the copy of a match that cannot be loaded. Without one, it shows its child. */
function CopyOr({ matchID, children }: { matchID: string; children: VNode }): VNode {
  const id = copyID(matchID);
  return (
    <Await load={() => loadGame(id)} failed={() => children}>
      {(copy) =>
        copy?.online ? (
          <Redirect to={savedGamePath({ id, game: copy.online.gameName })} />
        ) : (
          children
        )
      }
    </Await>
  );
}

export function isGone(code: RefusalCode): boolean {
  return code === 'match-not-found' || code === 'match-expired';
}

interface UnavailableProps {
  matchID: string;
  code: RefusalCode;
  wasOpen?: boolean;
}

/** What stands in for a match that is gone, or out of reach. */
export function Unavailable({ matchID, code, wasOpen }: UnavailableProps): VNode {
  useLayoutEffect(() => {
    if (isGone(code)) setPendingJoin(matchID);
  }, []);
  return (
    <CopyOr matchID={matchID}>
      {isGone(code) ? (
        <GoneMatch matchID={matchID} wasOpen={wasOpen} />
      ) : (
        <Notice title={text().unreachable} detail={refusalText()[code]} offerReload />
      )}
    </CopyOr>
  );
}
