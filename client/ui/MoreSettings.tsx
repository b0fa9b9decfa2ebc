import type { VNode } from 'preact';
import { ConfirmSetting } from './ConfirmSetting';
import { NotificationSetting } from './NotificationSetting';
import { TransferLink } from './TransferLink';

/** The settings that are loaded on demand, to keep them out of the first load. */
export function MoreSettings(): VNode {
  return (
    <>
      <ConfirmSetting />
      <NotificationSetting />
      <TransferLink />
    </>
  );
}
