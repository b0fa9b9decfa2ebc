import type { ComponentChildren, VNode } from 'preact';
import { Button } from './Button';
import { Dialog } from './Dialog';
import { text } from './text';
import { WithNames } from './WithNames';

interface ConfirmProps {
  title: string;
  /** What it is about, if the title does not say. */
  children?: ComponentChildren;
  consequence: string;
  no?: string;
  yes?: string;
  onYes: () => void;
  /** Called after either answer. */
  onClose: () => void;
}

/** A dialog that asks before something which cannot be undone. */
export function Confirm(props: ConfirmProps): VNode {
  const { title, children, consequence, no = text().cancel, yes = title, onYes, onClose } = props;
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
        <Button look="grow" label={no} onClick={onClose} />
        <Button look="primary grow" label={yes} onClick={confirm} />
      </div>
    </Dialog>
  );
}
