// The buttons under a practice board.

import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Icon, type IconName } from '../../ui/Icon';
import { focusBoard } from '../../ui/keyboard';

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
