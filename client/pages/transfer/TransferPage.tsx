import type { FunctionComponent, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { findTransferLink } from '../../../protocol/links';
import { CARDS } from '../../games';
import type { Reading } from '../../games/contract';
import { readProgress, type Incoming } from '../../transfer/file';
import { canUseLinks, retrieve } from '../../transfer/link';
import { Offer } from '../../transfer/Offer';
import { text } from '../../transfer/text';
import { refusalCodeOf } from '../../transport/request';
import { Await } from '../../ui/Await';
import { Notice } from '../../ui/Page';
import { Send } from './Send';

/** Rejects if the site cannot be reached. */
async function readLink(address: string): Promise<Reading<Incoming>> {
  const secret = findTransferLink(address);
  if (!secret) return { error: text().cutLink };
  if (!canUseLinks()) return { error: text().needsHttps };
  try {
    const file = await retrieve(secret);
    return (file && (await readProgress(file, CARDS))) ?? { error: text().damaged };
  } catch (error) {
    if (refusalCodeOf(error) === 'route-not-found') return { error: text().expired };
    throw error;
  }
}

/** Sends this device's progress or, with a link's secret in the address, receives another's. */
function TransferPage(): VNode {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  if (!hash) return <Send />;
  return (
    <Await key={hash} load={() => readLink(location.href)}>
      {(reading) =>
        'error' in reading ? (
          <Notice title={text().refused} detail={reading.error} />
        ) : (
          <Offer progress={reading.value} />
        )
      }
    </Await>
  );
}

export const open = (): FunctionComponent => TransferPage;
