import type { VNode } from 'preact';
import { ConfirmSetting } from './ConfirmSetting';
import { NotificationSetting } from './NotificationSetting';

/** The settings that are loaded on demand, to keep them out of the first load. */
export function LaterSettings(): VNode {
  return (
    <>
      <ConfirmSetting />
      <NotificationSetting />
    </>
  );
}
