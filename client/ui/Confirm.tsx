import type { VNode } from 'preact';
import { WithNames } from './WithNames';

interface ConfirmProps {
  consequence: string;
  no: string;
  yes: string;
  onYes: () => void;
  /** Called after either answer. */
  onClose: () => void;
}

/** The content of a dialog that asks before something which cannot be undone. */
export function Confirm({ consequence, no, yes, onYes, onClose }: ConfirmProps): VNode {
  function confirm(): void {
    onYes();
    onClose();
  }
  return (
    <>
      <p>
        <WithNames text={consequence} />
      </p>
      <div class="row">
        <button type="button" class="button grow" onClick={onClose}>
          {no}
        </button>
        <button type="button" class="button primary grow" onClick={confirm}>
          {yes}
        </button>
      </div>
    </>
  );
}
