import type { VNode } from 'preact';
import type { MatchSummary } from '../../../protocol/device';
import { findSeat } from '../../storage/seats';
import { savedSummaries } from '../../storage/summaries';
import { fetchDeviceMatches } from '../../transport/device';
import { Await } from '../../ui/Await';
import { Notice } from '../../ui/Page';
import { text } from './text';

/** The match may have ended after this browser last heard of it, which the cookie's list knows. */
async function findEnding(matchID: string): Promise<MatchSummary | undefined> {
  const listed = await fetchDeviceMatches().catch(() => []);
  return [...listed.map(({ summary }) => summary), ...savedSummaries()].find(
    (summary) => summary.matchID === matchID && summary.status === 'over',
  );
}

/** Says why the host has no such match. `wasOpen` means that this page has shown it. */
export function GoneMatch({ matchID, wasOpen }: { matchID: string; wasOpen?: boolean }): VNode {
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
