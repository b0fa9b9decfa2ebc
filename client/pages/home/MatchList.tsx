/** The home page's lists. They are fetched only when there is something to list. */
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OpenTable } from '../../../protocol/table';
import { MatchLink } from '../../match-list/MatchLink';
import { openTableRows, type ListedMatch, type YourMatch } from '../../match-list/rows';
import { text } from '../../match-list/text';
import { Button } from '../../ui/Button';
import { text as common } from '../../ui/text';

export { followMatches, yourMatchRows } from '../../match-list/follow';

export { YourClubs } from '../../match-list/YourClubs';

const SHOWN_AT_FIRST = 4;

interface MatchListProps {
  title: string;
  matches: ListedMatch[];
  /** How many are shown until all are asked for. */
  limit?: number;
  notice?: ComponentChildren;
  children?: ComponentChildren;
}

function MatchList(props: MatchListProps): VNode | null {
  const { title, matches, limit = SHOWN_AT_FIRST, notice, children } = props;
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? matches : matches.slice(0, limit);
  if (matches.length === 0 && !notice) return null;
  return (
    <section class="matches" aria-label={title}>
      <h2>{title}</h2>
      {notice}
      <ul>
        {shown.map((match) => (
          <li key={match.path}>
            <MatchLink match={match} />
          </li>
        ))}
      </ul>
      {shown.length < matches.length && (
        <Button
          look="quiet"
          label={text().showAll(matches.length)}
          onClick={() => setShowsAll(true)}
        />
      )}
      {children}
    </section>
  );
}

const hasNews = ({ waits, unreadChat }: YourMatch): boolean => Boolean(waits || unreadChat);

/** Whether a match stands above the games, whoever is to move. The others stand below open tables. */
export const isCurrent = (match: YourMatch): boolean =>
  hasNews(match) || match.online?.status === 'playing';

interface YourMatchesProps {
  matches: YourMatch[];
  /** Which of the two lists this is. */
  current: boolean;
  unreachable: boolean;
  onRetry: () => void;
}

export function YourMatches({ matches, current, unreachable, onRetry }: YourMatchesProps): VNode {
  const listed = matches.filter((match) => isCurrent(match) === current);
  const isFirst = matches.some(isCurrent) === current;
  const notice = unreachable && isFirst && (
    <>
      <p class="error" role="status">
        {text().unreachable}
      </p>
      <Button look="small matches-retry" label={common().tryNow} onClick={onRetry} />
    </>
  );
  const title = isFirst ? text().yourMatches : text().otherMatches;
  if (current) {
    const limit = Math.max(listed.filter(hasNews).length, SHOWN_AT_FIRST);
    return <MatchList title={title} matches={listed} limit={limit} notice={notice} />;
  }
  const history = text().history + (listed.length > SHOWN_AT_FIRST ? ` (${matches.length})` : '');
  return (
    <MatchList title={title} matches={listed.slice(0, SHOWN_AT_FIRST)} notice={notice}>
      {listed.length > 0 && <Button look="quiet" label={history} href="/history" />}
    </MatchList>
  );
}

export function OpenTables({ tables }: { tables: OpenTable[] }): VNode {
  return <MatchList title={text().openTables} matches={openTableRows(tables)} />;
}
