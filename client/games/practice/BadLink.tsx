import type { VNode } from 'preact';
import { Page } from '../../ui/Page';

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
