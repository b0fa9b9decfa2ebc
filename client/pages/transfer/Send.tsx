import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SITE_NAME } from 'virtual:tavolo/site';
import { makeTransferLink } from '../../../protocol/links';
import { TRANSFER_LIMITS } from '../../../protocol/transfer';
import { CARDS } from '../../games';
import type { Reading } from '../../games/contract';
import { download } from '../../match-view/downloads';
import { Contents } from '../../transfer/Contents';
import { packProgress, type Progress } from '../../transfer/file';
import { canUseLinks, MAX_LINKED_BYTES, upload } from '../../transfer/link';
import { gatherProgress } from '../../transfer/progress';
import { text } from '../../transfer/text';
import { refusalCodeOf } from '../../transport/request';
import { Button } from '../../ui/Button';
import { transferText } from '../../ui/TransferLink';
import { Page } from '../../ui/Page';
import { refusalText } from '../../ui/refusals';
import { ShareLink } from '../../ui/ShareLink';
import { useTicks } from '../../ui/timers';

type Way = 'link' | 'file';

interface Sent {
  progress: Progress;
  /** The games that found no room. Absent if the games could not be read. */
  rest?: Progress['games'];
  link?: { url: string; expiresAt: number };
}

/** Sends this device's progress or, after a first part, the `rest` of its games. */
async function send(as: Way, rest?: Sent['rest']): Promise<Reading<Sent>> {
  const { entries, games } = rest ? { entries: [], games: rest } : await gatherProgress(CARDS);
  const maxBytes = as === 'link' ? MAX_LINKED_BYTES : undefined;
  const packed = await packProgress({ entries, games: games ?? [] }, maxBytes);
  if (!packed) return { error: text().tooMuch };
  const progress = { entries, games: games?.slice(0, packed.games) ?? [] };
  const sent: Sent = { progress, rest: games?.slice(packed.games) };
  if (as === 'file') download(`${SITE_NAME}-progress`, 'json.gz', packed.file);
  else {
    const expiresAt = Date.now() + TRANSFER_LIMITS.minutes * 60_000;
    sent.link = { url: location.origin + makeTransferLink(await upload(packed.file)), expiresAt };
  }
  return { value: sent };
}

function explain(error: unknown): Reading<Sent> {
  const code = refusalCodeOf(error);
  const hasNoLinks = ['too-many-requests', 'unsupported', 'route-not-found'].includes(code);
  return { error: hasNoLinks ? text().noLinks : refusalText()[code] };
}

function Receipt({ progress, rest, link, onRest }: Sent & { onRest: () => void }): VNode {
  useTicks(link && 5000);
  if (link && Date.now() >= link.expiresAt) return <p>{text().linkOver}</p>;
  return (
    <>
      {link && <ShareLink url={link.url} label={text().link} />}
      <p>{link ? text().linkHelp : text().fileHelp}</p>
      {!rest && <p class="error">{text().gamesUnreadable}</p>}
      {!!rest?.length && (
        <>
          <p class="error">{text().gamesLeftOut(rest.length)}</p>
          <Button label={text().saveRest} onClick={onRest} />
        </>
      )}
      <Contents {...progress} />
    </>
  );
}

/** A page that gives this device's progress as a link or a file. */
export function Send(): VNode {
  const [result, setResult] = useState<Reading<Sent> | 'working'>();

  async function start(as: Way, rest?: Sent['rest']): Promise<void> {
    if (result === 'working') return;
    setResult('working');
    setResult(await send(as, rest).catch(explain));
  }

  function outcome(): VNode | undefined {
    if (result === 'working') return <p class="soft">{text().working}</p>;
    if (result && 'error' in result) return <p class="error">{result.error}</p>;
    return result && <Receipt {...result.value} onRest={() => start('file', result.value.rest)} />;
  }

  return (
    <Page title={transferText().title}>
      <div class="transfer card stack">
        <h1>{transferText().title}</h1>
        <p class="soft">{text().help}</p>
        <div class="row">
          {canUseLinks() && (
            <Button look="primary grow" label={text().makeLink} onClick={() => start('link')} />
          )}
          <Button look="grow" label={text().saveFile} onClick={() => start('file')} />
        </div>
        {!canUseLinks() && <p class="soft">{text().needsHttps}</p>}
        <div class="stack" aria-live="polite">
          {outcome()}
        </div>
        <div class="transfer-receive row">
          <p class="soft">{text().receive}</p>
          <Button look="quiet" label={text().open} href="/open" />
        </div>
      </div>
    </Page>
  );
}
