import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Dialog } from '../../../ui/Dialog';
import { Icon, IconButton, type IconName } from '../../../ui/Icon';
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

interface ActionProps {
  icon: IconName | VNode;
  label: string;
  /** Absent while the action cannot be taken. */
  onPress?: (() => void) | false;
  primary?: boolean;
  /** Shows the icon alone. */
  compact?: boolean;
  /** A letter that presses the button from anywhere on the page. */
  shortcut?: string;
  /** Whether a stroke comes next, so that a press by key should leave the focus on the board. */
  leadsToStroke?: boolean;
}

export function Action(props: ActionProps): VNode {
  const { icon, label, onPress, primary, compact, shortcut, leadsToStroke } = props;

  function press(byKey: boolean): void {
    if (!onPress) return;
    onPress();
    if (byKey && leadsToStroke) document.querySelector<HTMLElement>('.practice .carrom')?.focus();
  }

  useLayoutEffect(() => {
    if (!shortcut) return undefined;
    const onKey = (event: KeyboardEvent): void => {
      if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
      if (event.key.toUpperCase() !== shortcut || document.querySelector('dialog[open]')) return;
      press(true);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
  return (
    // `aria-disabled`, because `disabled` would throw the keyboard's focus out of the button.
    <button
      type="button"
      class={primary ? 'button primary' : 'button'}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-label={label}
      aria-disabled={!onPress}
      aria-keyshortcuts={shortcut}
      onClick={({ detail }) => press(detail === 0)}
    >
      {typeof icon === 'string' ? <Icon name={icon} /> : icon}
      {!compact && <span>{label}</span>}
      {shortcut && <kbd>{shortcut}</kbd>}
    </button>
  );
}
