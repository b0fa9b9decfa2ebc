import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../../ui/Dialog';
import { Icon, IconButton } from '../../ui/Icon';
import { useTitle } from '../../ui/Page';
import { Settings } from '../../ui/Settings';
import { text as common } from '../../ui/text';
import './screen.css';

interface ScreenProps {
  title: string;
  /** The page that this one was chosen from. */
  back: { href: string; label: string };
  /** Beside the title: a score, or buttons that are seldom needed. */
  tools?: ComponentChildren;
  /** What to do, or what just happened. */
  status: ComponentChildren;
  /** Whether the status tells of a success. */
  won?: boolean;
  actions: ComponentChildren;
  /** The board. */
  children: ComponentChildren;
}

/** The page around a practice board or a puzzle. Like a match's, it never scrolls. */
export function Screen(props: ScreenProps): VNode {
  const { title, back, tools, status, won, actions, children } = props;
  const [settingsOpen, setSettingsOpen] = useState(false);
  useTitle(title);
  return (
    <main class="practice">
      <header class="practice-top row">
        <a class="icon-button" href={back.href} aria-label={back.label} title={back.label}>
          <Icon name="back" />
        </a>
        <h1 class="grow">{title}</h1>
        {tools}
        <IconButton
          icon="options"
          label={common().settings}
          onClick={() => setSettingsOpen(true)}
        />
      </header>
      <p class="practice-status" role="status" data-won={won}>
        <span>{status}</span>
      </p>
      <div class="practice-board">{children}</div>
      <div class="practice-actions row">{actions}</div>
      {settingsOpen && (
        <Dialog title={common().settings} onClose={() => setSettingsOpen(false)}>
          <Settings />
        </Dialog>
      )}
    </main>
  );
}
