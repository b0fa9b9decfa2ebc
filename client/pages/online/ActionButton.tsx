import type { VNode } from 'preact';
import type { TableAction } from '../../../protocol/table';
import type { OnlineSession } from '../../session/online-session';

interface ActionButtonProps {
  session: OnlineSession;
  action: TableAction;
  label: string;
  primary?: boolean;
}

/** It ignores the second click of a double click, which may land on the button that replaced it. */
export function ActionButton({ session, action, label, primary }: ActionButtonProps): VNode {
  return (
    <button
      type="button"
      class={`button small ${primary ? 'primary' : ''}`}
      onClick={(event) => event.detail < 2 && session.act(action)}
    >
      {label}
    </button>
  );
}
