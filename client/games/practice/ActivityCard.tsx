import type { VNode } from 'preact';
import type { Activity } from '../learning';
import './activity.css';

export function ActivityCard(props: Activity & { badge?: VNode }): VNode {
  const { href, picture, title, about, progress, badge } = props;
  return (
    <a class="activity card" href={href}>
      <div class="activity-picture">{picture}</div>
      <div>
        <h2>{title}</h2>
        <p class="soft">{about}</p>
        {progress && <p>{progress}</p>}
        {badge}
      </div>
    </a>
  );
}
