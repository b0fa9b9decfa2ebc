import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { findCard } from '../../games';
import { text } from './text';

export interface ListedMatch {
  path: string;
  gameName: string;
  /** Who plays, after the game's title. */
  who: string;
  detail?: string;
  /** The tag at the end of the row, such as "Your turn". */
  state: string;
  yourTurn?: boolean;
}

const SHOWN_AT_FIRST = 4;

export function MatchList({
  title,
  matches,
}: {
  title: string;
  matches: ListedMatch[];
}): VNode | null {
  const [all, setAll] = useState(false);
  if (matches.length === 0) return null;
  const shown = all
    ? matches
    : matches.filter((match, index) => match.yourTurn || index < SHOWN_AT_FIRST);
  return (
    <section class="matches" aria-label={title}>
      <h2>{title}</h2>
      <ul>
        {shown.map(({ path, gameName, who, detail, state, yourTurn }) => {
          const card = findCard(gameName);
          return (
            card && (
              <li key={path}>
                <a class="card row" href={path} data-your-turn={yourTurn}>
                  <span class="matches-picture" aria-hidden="true">
                    <card.Picture />
                  </span>
                  <span class="grow">
                    <span class="matches-who">
                      <strong>{card.title}</strong> <bdi>{who}</bdi>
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
        <button type="button" class="button quiet" onClick={() => setAll(true)}>
          {text().showAll(matches.length)}
        </button>
      )}
    </section>
  );
}
