import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Icon, type IconName } from '../../ui/Icon';
import { focusBoard, isForFieldOrDialog, latinKey } from '../../ui/keyboard';
import { useTitle } from '../../ui/Page';
import { SettingsButton } from '../../ui/Settings';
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
  useTitle(title);
  return (
    <main class="practice">
      <header class="practice-top row">
        <a class="icon-button" href={back.href} aria-label={back.label} title={back.label}>
          <Icon name="back" />
        </a>
        <h1 class="grow">{title}</h1>
        {tools}
        <SettingsButton />
      </header>
      <p class="practice-status" role="status" data-won={won}>
        <span>{status}</span>
      </p>
      <div class="practice-board">{children}</div>
      <div class="practice-actions row">{actions}</div>
    </main>
  );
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
  /** Whether a move comes next, so that a press by key should leave the focus on the board. */
  leadsToMove?: boolean;
}

/** A button under the board. */
export function Action(props: ActionProps): VNode {
  const { icon, label, onPress, primary, compact, shortcut, leadsToMove } = props;

  function press(byKey: boolean): void {
    if (!onPress) return;
    onPress();
    if (byKey && leadsToMove) focusBoard(document.querySelector('.practice-board'));
  }

  useLayoutEffect(() => {
    if (!shortcut) return undefined;
    const onKey = (event: KeyboardEvent): void => {
      if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
      if (latinKey(event).toUpperCase() !== shortcut || isForFieldOrDialog(event)) return;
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
