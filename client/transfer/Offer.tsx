import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { DeviceClub } from '../../protocol/device';
import { findClub } from '../storage/clubs';
import { findSeat, type SavedSeat } from '../storage/seats';
import { Button } from '../ui/Button';
import { language } from '../ui/language';
import { Page } from '../ui/Page';
import { text as common } from '../ui/text';
import { Contents } from './Contents';
import { isDisputed } from './entries';
import type { Incoming } from './file';
import { mergeProgress } from './progress';
import { text } from './text';

/** In how many of its matches and clubs this device is somebody else. */
function countClashes({ entries }: Incoming): number {
  const listAt = (key: string): unknown => entries.find((entry) => entry.key === key)?.value ?? [];
  const seats = (listAt('seats') as SavedSeat[]).filter(
    ({ matchID, credentials }) => (findSeat(matchID)?.credentials ?? credentials) !== credentials,
  );
  const clubs = (listAt('clubs') as DeviceClub[]).filter(
    ({ clubID, key }) => (findClub(clubID)?.key ?? key) !== key,
  );
  return seats.length + clubs.length;
}

/** A page that says what a file or a link holds, and merges it only when the player agrees. */
export function Offer({ progress }: { progress: Incoming }): VNode {
  const [state, setState] = useState<'asking' | 'merging' | 'failed' | 'added'>('asking');
  const [takesSettings, setTakesSettings] = useState(false);
  const isAdded = state === 'added';
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current!.focus(), [isAdded]);

  async function add(): Promise<void> {
    setState('merging');
    const isWhole = await mergeProgress(progress, takesSettings);
    // The browser's history need not keep a link's secret.
    if (isWhole) history.replaceState(history.state, '', location.pathname);
    setState(isWhole ? 'added' : 'failed');
  }

  const title = isAdded ? text().added : text().ask;
  const clashes = countClashes(progress);
  const madeAt = new Date(progress.madeAt).toLocaleString(language.value, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return (
    <Page title={title}>
      <div class="transfer card stack">
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        <p class="soft">{text().madeAt(madeAt)}</p>
        <Contents {...progress} />
        {clashes > 0 && <p>{text().clashes(clashes)}</p>}
        {isAdded ? (
          <Button look="primary" label={common().home} href="/" />
        ) : (
          <>
            {progress.unknown > 0 && <p>{text().unknown(progress.unknown)}</p>}
            {progress.entries.some(isDisputed) && (
              <label class="row">
                <input
                  type="checkbox"
                  checked={takesSettings}
                  onChange={(event) => setTakesSettings(event.currentTarget.checked)}
                />
                {text().takeSettings}
              </label>
            )}
            <p>{text().onlyYours}</p>
            {state === 'failed' && (
              <p class="error" role="alert">
                {text().notAll}
              </p>
            )}
            <div class="row">
              <Button look="grow" label={common().cancel} href="/" />
              <Button
                look="primary grow"
                label={state === 'merging' ? text().working : text().add}
                disabled={state === 'merging'}
                onClick={add}
              />
            </div>
          </>
        )}
      </div>
    </Page>
  );
}
