import type { RefObject, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from './Button';
import { translated } from './language';
import { Icon } from './Icon';
import './share.css';
import { useTimeout } from './timers';
import { useLoaded } from './use-loaded';

const text = translated(
  {
    copy: 'Copy',
    copied: 'Copied',
    byHand: 'Selected',
    share: 'Share',
    code: 'QR code of the link',
  },
  {
    copy: 'Copia',
    copied: 'Copiato',
    byHand: 'Selezionato',
    share: 'Condividi',
    code: 'Codice QR del link',
  },
);

type Field = HTMLInputElement | HTMLTextAreaElement;

async function copyFrom(field: Field): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain http there is no clipboard API, but copying a selection still works.
    field.select();
    return document.execCommand('copy');
  }
}

/** Its square is empty until the encoder has arrived, which an invitation need not wait for. */
export function QRCode({ url }: { url: string }): VNode {
  const { value: encode } = useLoaded(async () => (await import('uqr')).encode);
  const { data = [], size = 1 } = encode?.(url, { border: 2 }) ?? {};
  const modules = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={text().code}>
      <path d={modules.join('')} />
    </svg>
  );
}

/** Copies what `field` holds, or hands `data` to the system's share sheet. */
function ShareButtons({ field, data }: { field: RefObject<Field | null>; data: ShareData }): VNode {
  const [state, setState] = useState<'copy' | 'copied' | 'byHand'>('copy');

  useTimeout(state !== 'copy' && state, 2500, () => setState('copy'));

  async function copy(): Promise<void> {
    if (field.current) setState((await copyFrom(field.current)) ? 'copied' : 'byHand');
  }

  return (
    <div class="row">
      <Button look="primary grow" label={text()[state]} aria-live="polite" onClick={copy} />
      {'share' in navigator && (
        <button
          type="button"
          class="button"
          aria-label={text().share}
          title={text().share}
          // Closing the sheet without sharing rejects, and is no error.
          onClick={() => navigator.share(data).catch(() => {})}
        >
          <Icon name="share" />
        </button>
      )}
    </div>
  );
}

/** A link to pass on: by copying, by the system's share sheet, or by camera. */
export function ShareLink({ url, label }: { url: string; label: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  return (
    <div class="share">
      <QRCode url={url} />
      <input
        ref={field}
        class="input"
        readOnly
        value={url}
        aria-label={label}
        onFocus={(event) => event.currentTarget.select()}
      />
      <ShareButtons field={field} data={{ url }} />
    </div>
  );
}

/** A few lines to pass on. */
export function ShareText({ message, label }: { message: string; label: string }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  return (
    <>
      <textarea
        ref={field}
        class="input share-text"
        readOnly
        rows={8}
        value={message}
        aria-label={label}
      />
      <ShareButtons field={field} data={{ text: message }} />
    </>
  );
}
