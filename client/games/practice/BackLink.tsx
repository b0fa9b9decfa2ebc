import type { VNode } from 'preact';
import { Icon } from '../../ui/Icon';
import { backToLearn } from './links';

/** The way from a page that scrolls to the game's page for learning. */
export function BackLink({ game }: { game: string }): VNode {
  const { href, label } = backToLearn(game);
  return (
    <p>
      <a class="button" href={href}>
        <Icon name="back" />
        {label}
      </a>
    </p>
  );
}
