import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { downloadRecord } from '../../match-view/downloads';
import { text as matchText } from '../../match-view/text';
import type { LocalSession } from '../../session/local-session';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { text } from './text';
import './unsaved.css';

/** Stays in view for as long as storage refuses a game, and offers ways to keep it. */
export function UnsavedWarning({ session }: { session: LocalSession }): VNode {
  const [open, setOpen] = useState(false);
  const hasMoves = session.history.steps.value.length > 1;

  useEffect(() => {
    const stop = new AbortController();
    if (hasMoves) addEventListener('beforeunload', (event) => event.preventDefault(), stop);
    return () => stop.abort();
  }, [hasMoves]);

  return (
    <>
      <Button look="quiet unsaved" label={text().notSaved} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={text().notSaved} onClose={() => setOpen(false)}>
          <p>
            {text().unsaved} {text().unsavedHelp}
          </p>
          <Button
            look="primary"
            label={matchText().downloadRecord}
            onClick={() => downloadRecord(session)}
          />
          <Button label={text().makeRoom} href="/history" />
        </Dialog>
      )}
    </>
  );
}
