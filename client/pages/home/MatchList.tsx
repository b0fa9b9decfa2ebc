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
  notice?: ComponentChildren;
  /** The way to the matches that are not shown. */
  children: ComponentChildren;
}

function MatchList({ title, matches, notice, children }: MatchListProps): VNode | null {
  if (matches.length === 0 && !notice) return null;
  return (
    <section class="matches" aria-label={title}>
      <h2>{title}</h2>
      {notice}
      <ul>
        {matches.map((match) => (
          <li key={match.path}>
            <MatchLink match={match} />
          </li>
        ))}
      </ul>
      {children}
    </section>
  );
}

interface YourMatchesProps {
  matches: YourMatch[];
  unreachable: boolean;
  onRetry: () => void;
}

export function YourMatches({ matches, unreachable, onRetry }: YourMatchesProps): VNode {
  const notice = unreachable && (
    <>
      <p class="error" role="status">
        {text().unreachable}
      </p>
      <Button look="small matches-retry" label={common().tryNow} onClick={onRetry} />
    </>
  );
  // A list with matches that wait stands above the games, so it is short, and has no finished one.
  const waiting = matches.filter(({ waits }) => waits).length;
  const unfinished = matches.filter(({ waits, online }) => waits || online?.status === 'playing');
  const shown =
    waiting > 0 ? unfinished.slice(0, Math.max(waiting, 2)) : matches.slice(0, SHOWN_AT_FIRST);
  return (
    <MatchList title={text().yourMatches} matches={shown} notice={notice}>
      {matches.length > 0 && <Button look="quiet" label={text().history} href="/history" />}
    </MatchList>
  );
}

export function OpenTables({ tables }: { tables: OpenTable[] }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const rows = openTableRows(tables);
  const shown = showsAll ? rows : rows.slice(0, SHOWN_AT_FIRST);
  return (
    <MatchList title={text().openTables} matches={shown}>
      {shown.length < rows.length && (
        <Button
          look="quiet"
          label={text().showAll(rows.length)}
          onClick={() => setShowsAll(true)}
        />
      )}
    </MatchList>
  );
}
