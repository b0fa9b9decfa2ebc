import type { ComponentProps, VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useState } from 'preact/hooks';
import type { RefusalCode } from '../../protocol/refusals';
import { refusalCodeOf } from '../transport/request';
import { Button } from '../ui/Button';
import { text } from '../ui/text';
import { useLoaded } from '../ui/use-loaded';

/** Why no match was made. The host's reasons are many, so their words are fetched when one is given. */
function Refused({ code }: { code: RefusalCode }): VNode {
  const offline = code === 'offline';
  const { value: refusals, failed } = useLoaded(() => import('../ui/refusals'), !offline);
  return (
    <p class="error" role="alert">
      {offline || failed ? text().offline : refusals?.refusalText()[code]}
    </p>
  );
}

interface StartButtonProps extends ComponentProps<typeof Button> {
  /** Makes or finds a match, and gives its path. */
  start: () => Promise<string>;
}

/** A button that leads into a match, or says why it could not. */
export function StartButton({ start, ...props }: StartButtonProps): VNode {
  const { route } = useLocation();
  const [state, setState] = useState<'busy' | RefusalCode>();

  function onClick(): void {
    setState('busy');
    start().then(route, (error: unknown) => setState(refusalCodeOf(error)));
  }

  return (
    <>
      <Button {...props} disabled={state === 'busy'} onClick={onClick} />
      {state && state !== 'busy' && <Refused code={state} />}
    </>
  );
}
