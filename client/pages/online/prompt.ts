import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Status } from '../../match-view/status';

const NOTICE_SHOWN_MS = 6000;

/** What the status line says, and offers, in place of whose turn it is. */
export interface Prompt {
  status?: Partial<Status>;
  actions?: ComponentChildren;
}

/** The notice, for a few seconds after it became this very object. */
export function useRecent<Notice extends object>(notice: Notice | undefined): Notice | undefined {
  const [faded, setFaded] = useState<Notice>();
  useEffect(() => {
    const timer = setTimeout(() => setFaded(notice), NOTICE_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return notice === faded ? undefined : notice;
}
