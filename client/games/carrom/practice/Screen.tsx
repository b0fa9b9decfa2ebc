import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../../../ui/Dialog';
import { Icon, IconButton } from '../../../ui/Icon';
import { useTitle } from '../../../ui/Page';
import { Settings } from '../../../ui/Settings';
import { text as common } from '../../../ui/text';
import { OVERVIEW_PATH } from './paths';
import './screen.css';
import type { Table } from './table';
import { text } from './text';

interface ScreenProps {
  title: string;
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

/** The page around a practice board. Like a match's, it never scrolls. */
export function Screen({ title, tools, status, won, actions, children }: ScreenProps): VNode {
  const [settingsOpen, setSettingsOpen] = useState(false);
  useTitle(title);
  return (
    <main class="practice">
      <header class="practice-top row">
        <a class="icon-button" href={OVERVIEW_PATH} aria-label={text().back} title={text().back}>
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

/** What keeps the player from shooting, whatever the kind of practice. */
export function obstacleText({ activity, hasRoom }: Table): string | undefined {
  if (activity.is === 'thinking') return text().thinking;
  if (activity.is === 'failed') return text().botFailed;
  return hasRoom ? undefined : text().noRoom;
}
