import type { VNode } from 'preact';
import { shownName } from '../../protocol/names';
import { savedClubs } from '../storage/clubs';
import { Icon } from '../ui/Icon';
import { clubPath } from '../ui/paths';
import './match-list.css';
import { text } from './text';

export function YourClubs(): VNode | null {
  const clubs = savedClubs();
  if (clubs.length === 0) return null;
  return (
    <section class="matches" aria-label={text().yourClubs}>
      <h2>{text().yourClubs}</h2>
      <ul>
        {clubs.map(({ clubID, name }) => (
          <li key={clubID}>
            <a class="match-link club-link card row" href={clubPath(clubID)}>
              <strong class="grow truncate" translate={false} dir="auto">
                {shownName(name)}
              </strong>
              <Icon name="forward" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
