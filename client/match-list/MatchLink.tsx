import type { VNode } from 'preact';
import { WithNames } from '../ui/WithNames';
import './match-list.css';
import type { ListedMatch } from './rows';
import { text } from './text';

/** A match in a list: its game, who plays, and how it stands. */
export function MatchLink({ match }: { match: ListedMatch }): VNode {
  const { path, card, who, detail, state, waits, unreadChat, won } = match;
  return (
    <a class="match-link card row" href={path} data-waits={waits} data-won={won}>
      <span class="matches-picture" aria-hidden="true">
        <card.Picture />
      </span>
      <span class="grow">
        <span class="matches-who">
          <strong>{card.title}</strong> <WithNames text={who} />
        </span>
        {detail && (
          <small class="soft">
            <WithNames text={detail} />
          </small>
        )}
        {unreadChat && <small class="matches-unread">{text().newMessage}</small>}
      </span>
      <span class="tag">{state}</span>
    </a>
  );
}
