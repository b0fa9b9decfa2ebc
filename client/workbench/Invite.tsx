import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ViewerSummary } from '../../protocol/workbench';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { ShareLink } from '../ui/ShareLink';
import { tryCommand } from './connection';
import { nameOf } from './words';

interface InviteProps {
  viewer: ViewerSummary;
  origins: string[] | undefined;
  onClose: () => void;
}

/** A viewer's link and its QR code, once the author has let other devices in. */
export function Invite({ viewer, origins, onClose }: InviteProps): VNode {
  const [chosen, choose] = useState(0);
  const [error, setError] = useState<string>();
  return (
    <Dialog title={`${nameOf(viewer.id)} on a phone`} onClose={onClose}>
      <p>Whoever has the link gets this one view. The whole state stays on this machine.</p>
      {origins ? (
        <ShareLink url={origins[chosen] + viewer.path} label="The link" />
      ) : (
        <Button
          look="primary"
          label="Let devices on my network take a seat"
          onClick={() => tryCommand({ type: 'admit-guests' }).then(setError)}
        />
      )}
      {origins && origins.length > 1 && (
        <select
          class="input"
          aria-label="This machine’s address"
          onChange={(event) => choose(event.currentTarget.selectedIndex)}
        >
          {origins.map((origin) => (
            <option>{origin}</option>
          ))}
        </select>
      )}
      {error && <p class="error">{error}</p>}
      <a href={viewer.path} target="_blank">
        Open it in a tab of this browser
      </a>
    </Dialog>
  );
}
