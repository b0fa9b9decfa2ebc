import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso';
import { Icon } from '../../ui/Icon';
import { translated } from '../../ui/language';
import { Page } from '../../ui/Page';

const backText = translated('Back to Learn', 'Torna a Impara');

export function learnPath(game: string, part?: string): string {
  return part ? `/learn/${game}/${part}` : `/learn/${game}`;
}

/** The address of a puzzle: that of a `day`, the one with an `id`, or one that suits the player. */
export function puzzlePath(
  game: string,
  { day, id, theme }: { day?: string; id?: string; theme?: string },
): string {
  if (day) return `${learnPath(game, 'daily')}?day=${day}`;
  const query = `${new URLSearchParams({ ...(id && { id }), ...(theme && { theme }) })}`;
  return learnPath(game, 'puzzle') + (query && `?${query}`);
}

export function lessonPath(game: string, theme: string): string {
  return `${learnPath(game, 'strategy')}#${theme}`;
}

export function backToLearn(game: string): { href: string; label: string } {
  return { href: learnPath(game), label: backText() };
}

/** The end of a link, without the punctuation of the sentence that it stood in. */
export function withoutPunctuation(value: string): string {
  return value.replace(/[\s.,;:!?…'"”’»)\]>]{1,20}$/, '');
}

/** Reads a part of the route, or a parameter of the query, from a link that somebody has shared. */
export function useLinkValues(): (name: string) => string | undefined {
  const values = { ...useLocation().query, ...useRoute().params };
  return (name) => values[name] && withoutPunctuation(values[name]);
}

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

interface BadLinkProps {
  title: string;
  detail: string;
  /** Where to practise instead. */
  href: string;
  label: string;
}

export function BadLink({ title, detail, href, label }: BadLinkProps): VNode {
  return (
    <Page title={title}>
      <div class="notice card stack">
        <h1>{title}</h1>
        <p class="error">{detail}</p>
        <a class="button primary" href={href}>
          {label}
        </a>
      </div>
    </Page>
  );
}
