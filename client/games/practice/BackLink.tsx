import type { VNode } from 'preact';
import { Icon } from '../../ui/Icon';
import './back-link.css';
import { backToLearn } from './links';

/** The way from a page that scrolls to the game's page for learning. */
export function BackLink({ game }: { game: string }): VNode {
  const { href, label } = backToLearn(game);
  return (
    <nav class="back-link">
      <a class="button quiet" href={href}>
        <Icon name="back" />
        {label}
      </a>
    </nav>
  );
}
