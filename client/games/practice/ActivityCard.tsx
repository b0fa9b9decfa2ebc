import type { VNode } from 'preact';
import type { Activity } from '../learning';
import './activity.css';

export function ActivityCard({ href, picture, title, about, progress }: Activity): VNode {
  return (
    <a class="activity card" href={href}>
      <div class="activity-picture">{picture}</div>
      <div>
        <h2>{title}</h2>
        <p class="soft">{about}</p>
        {progress && <p>{progress}</p>}
      </div>
    </a>
  );
}
