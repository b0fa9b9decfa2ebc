import type { VNode } from 'preact';
import { MOST_STARS } from '../../../../games/carrom/practice/drill';
import { text } from './text';

export function Stars({ count }: { count: number }): VNode {
  return (
    <span class="practice-stars" role="img" aria-label={text().stars(count, MOST_STARS)}>
      {'★'.repeat(count)}
      {'☆'.repeat(MOST_STARS - count)}
    </span>
  );
}
