import { signal, useSignal, type Signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { OpenTable } from '../../../protocol/table';
import { findCard } from '../../games';
import { text as common } from '../../ui/text';
import { WithNames } from '../../ui/WithNames';
import { text } from './list-text';
import './lists.css';
import { openTableRows, type ListedMatch } from './match-rows';

const SHOWN_AT_FIRST = 4;

interface MatchListProps {
  title: string;
  matches: ListedMatch[];
  notice?: VNode;
  showsAll: Signal<boolean>;
}

function MatchList({ title, matches, notice, showsAll }: MatchListProps): VNode | null {
  if (matches.length === 0 && !notice) return null;
  // A list with matches that wait stands above the games, and should not push them far down.
  const waiting = matches.filter(({ waits }) => waits).length;
  const shown = showsAll.value
    ? matches
    : matches.slice(0, waiting > 0 ? Math.max(waiting, 2) : SHOWN_AT_FIRST);
  return (
    <section class="matches" aria-label={title}>
      <h2>{title}</h2>
      {notice}
      <ul>
        {shown.map(({ path, gameName, who, detail, state, waits }) => {
          const card = findCard(gameName);
          return (
            card && (
              <li key={path}>
                <a class="card row" href={path} data-waits={waits}>
                  <span class="matches-picture" aria-hidden="true">
                    <card.Picture />
                  </span>
                  <span class="grow">
                    <span class="matches-who">
                      <strong>{card.title}</strong> <WithNames text={who} />
                    </span>
                    {detail && <small class="soft">{detail}</small>}
                  </span>
                  <span class="tag">{state}</span>
                </a>
              </li>
            )
          );
        })}
      </ul>
      {shown.length < matches.length && (
        <button type="button" class="button quiet" onClick={() => (showsAll.value = true)}>
          {text().showAll(matches.length)}
        </button>
      )}
    </section>
  );
}

/** Outside the component, which is mounted anew when the list moves above the games. */
const showsAllYours = signal(false);

interface YourMatchesProps {
  matches: ListedMatch[];
  unreachable: boolean;
  onRetry: () => void;
}

export function YourMatches(props: YourMatchesProps): VNode {
  const notice = props.unreachable ? (
    <>
      <p class="error" role="status">
        {text().unreachable}
      </p>
      <button type="button" class="button small matches-retry" onClick={props.onRetry}>
        {common().tryNow}
      </button>
    </>
  ) : undefined;
  return (
    <MatchList
      title={text().yourMatches}
      matches={props.matches}
      notice={notice}
      showsAll={showsAllYours}
    />
  );
}

export function OpenTables({ tables }: { tables: OpenTable[] }): VNode {
  const showsAll = useSignal(false);
  return (
    <MatchList title={text().openTables} matches={openTableRows(tables)} showsAll={showsAll} />
  );
}
