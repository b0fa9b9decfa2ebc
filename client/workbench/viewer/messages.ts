// What the workbench and the viewers' frames inside it tell each other.

import type { State } from 'boardgame.io';
import type { RawFault, ViewerID } from '../../../protocol/workbench';

export type FrameMessage =
  | { type: 'fault'; fault: RawFault }
  /** A seat was chosen in the debug panel. */
  | { type: 'debug'; viewer: ViewerID }
  /** The debug panel's log shows an earlier state, or with `null` the present one again. */
  | { type: 'preview'; state: State | null }
  /** The viewer's connection is no longer dropped. */
  | { type: 'online' };

export function post(target: Window | null | undefined, message: FrameMessage): void {
  target?.postMessage({ workbench: message }, location.origin);
}

/** Returns how to stop listening. */
export function onFrameMessage(listener: (message: FrameMessage) => void): () => void {
  function receive({ origin, data }: MessageEvent<{ workbench?: FrameMessage } | null>): void {
    if (origin === location.origin && data?.workbench) listener(data.workbench);
  }
  addEventListener('message', receive);
  return () => removeEventListener('message', receive);
}

export function frameName(viewer: ViewerID): string {
  return `viewer-${viewer}`;
}

/** A viewer's frame, for the workbench or for another of its frames. */
export function frameOf(viewer: ViewerID): Window | null | undefined {
  const selector = `iframe[name="${frameName(viewer)}"]`;
  return parent.document.querySelector<HTMLIFrameElement>(selector)?.contentWindow;
}
