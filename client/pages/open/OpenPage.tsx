import type { FunctionComponent, VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useRef, useState } from 'preact/hooks';
import type { Reading } from '../../games/contract';
import { CARDS } from '../../games';
import { saveNewGame } from '../../storage/saved-games';
import { readProgress, type Incoming } from '../../transfer/file';
import { Offer } from '../../transfer/Offer';
import { Button } from '../../ui/Button';
import { pastedMatchPath } from '../../ui/match-link';
import { savedGamePath } from '../../ui/paths';
import { Page } from '../../ui/Page';
import { text as common } from '../../ui/text';
import './open.css';
import { readRecord, type OpenedRecord } from '../../records/read';
import { text } from '../../records/text';

function OpenPage(): VNode {
  const { route } = useLocation();
  const pasted = useRef<HTMLTextAreaElement>(null);
  const [reading, setReading] = useState<Reading<OpenedRecord>>();
  const [progress, setProgress] = useState<Incoming>();

  function show({ record }: OpenedRecord): void {
    route(savedGamePath(saveNewGame({ record, review: true })));
  }

  async function open(source: Blob | string): Promise<void> {
    const notLoaded = () => ({ error: common().notLoadedWhy });
    const file = typeof source === 'string' ? new Blob([source]) : source;
    const carried = await readProgress(file, CARDS).catch(notLoaded);
    if (carried) return 'error' in carried ? setReading(carried) : setProgress(carried.value);
    const result = await readRecord(source, CARDS).catch(notLoaded);
    // A record may have its match's link in a title, so a link counts only where there is no record.
    const link =
      'error' in result && typeof source === 'string' && pastedMatchPath(source, location.host);
    if (link) route(link);
    else if (typeof source === 'string' && /^\s*https?:\S+\s*$/.test(source))
      setReading({ error: text().noLink(location.host) });
    else if ('value' in result && !result.value.warning) show(result.value);
    else setReading(result);
  }

  async function openFile(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (file) await open(file);
    // Cleared, so that choosing the same file again, once it is mended, fires another change.
    input.value = '';
  }

  if (progress) return <Offer progress={progress} />;
  return (
    <Page title={text().title}>
      <div class="open-record card stack">
        <h1>{text().title}</h1>
        <p class="soft">{text().help}</p>
        <label class="button">
          {text().file}
          <input
            class="visually-hidden"
            type="file"
            onChange={(event) => openFile(event.currentTarget)}
          />
        </label>
        <label class="stack">
          {text().paste}
          <textarea ref={pasted} class="input" rows={6} spellcheck={false} />
        </label>
        {reading && (
          <p class="error" role="alert">
            {'error' in reading ? reading.error : reading.value.warning}
          </p>
        )}
        {reading && 'value' in reading && (
          <Button label={text().openAnyway} onClick={() => show(reading.value)} />
        )}
        <Button
          look="primary"
          label={text().open}
          onClick={() => open(pasted.current?.value ?? '')}
        />
      </div>
    </Page>
  );
}

export const open = (): FunctionComponent => OpenPage;
