import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useState } from 'preact/hooks';
import { Dialog } from '../../ui/Dialog';
import { translated } from '../../ui/language';
import { pastedMatchPath } from '../../ui/match-link';

const text = translated(
  {
    title: 'Open a link',
    label: 'Paste an invitation or a seat link',
    open: 'Open',
    noLink: `That holds no link to a match on ${location.host}.`,
  },
  {
    title: 'Apri un link',
    label: 'Incolla un invito o il link di un posto',
    open: 'Apri',
    noLink: `Qui non c’è un link a una partita su ${location.host}.`,
  },
);

/** Opens a link in the installed app, which has no address bar. */
export function PasteLink({ onClose }: { onClose: () => void }): VNode {
  const { route } = useLocation();
  const [pasted, setPasted] = useState('');
  const [refused, setRefused] = useState<string>();

  function open(event: Event): void {
    event.preventDefault();
    const path = pastedMatchPath(pasted, location.host);
    if (path) route(path);
    else setRefused(pasted);
  }

  return (
    <Dialog title={text().title} onClose={onClose}>
      <form class="stack" onSubmit={open}>
        <label class="stack">
          {text().label}
          <input
            class="input"
            autofocus
            autocomplete="off"
            spellcheck={false}
            value={pasted}
            onInput={(event) => setPasted(event.currentTarget.value)}
          />
        </label>
        {refused === pasted && (
          <p class="error" role="alert">
            {text().noLink}
          </p>
        )}
        <button class="button primary">{text().open}</button>
      </form>
    </Dialog>
  );
}
