import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TableAction } from '../../../protocol/table';
import type { Status } from '../../match-view/status';
import type { OnlineSession } from '../../session/online-session';
import { Button } from '../../ui/Button';
import { useTimeout } from '../../ui/timers';

const NOTICE_SHOWN_MS = 6000;

/** What the status line says, and offers, in place of whose turn it is. */
export interface Prompt extends Partial<Status> {
  actions?: ComponentChildren;
}

/** Returns the notice for a few seconds after it changes, and then nothing. */
export function useRecent<Notice extends object>(notice: Notice | undefined): Notice | undefined {
  const [faded, setFaded] = useState<Notice>();
  useTimeout(notice, NOTICE_SHOWN_MS, () => setFaded(notice));
  return notice === faded ? undefined : notice;
}

/** It ignores the second click of a double click, which may land on the button that replaced it. */
export function actionButton(
  session: OnlineSession,
  action: TableAction,
  label: string,
  look = '',
): VNode {
  const onClick = ({ detail }: MouseEvent) => detail < 2 && session.act(action);
  // The key keeps the focus from passing to the button of another action.
  return <Button key={action.type + look} look={`small ${look}`} label={label} onClick={onClick} />;
}
