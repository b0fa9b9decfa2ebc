import type { ComponentChildren, VNode } from 'preact';
import { Dialog } from './Dialog';
import { WithNames } from './WithNames';

interface ConfirmProps {
  title: string;
  /** What it is about, if the title does not say. */
  children?: ComponentChildren;
  consequence: string;
  no: string;
  yes: string;
  onYes: () => void;
  /** Called after either answer. */
  onClose: () => void;
}

/** A dialog that asks before something which cannot be undone. */
export function Confirm(props: ConfirmProps): VNode {
  const { title, children, consequence, no, yes, onYes, onClose } = props;
  function confirm(): void {
    onYes();
    onClose();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      {children}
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
    </Dialog>
  );
}
