import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './Icon';
import { text } from './text';

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleID = useId();
  const pressedBackdrop = useRef(false);

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removal, returns the focus to where it was.
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={dialog}
      class={wide ? 'dialog card wide' : 'dialog card'}
      aria-labelledby={titleID}
      onCancel={onClose}
      // A drag that only ends on the backdrop, as a stroke in a lesson may, must not close it.
      onPointerDown={(event) => (pressedBackdrop.current = event.target === dialog.current)}
      onClick={(event) => pressedBackdrop.current && event.target === dialog.current && onClose()}
    >
      <div class="dialog-title row">
        <h2 id={titleID} class="grow">
          {title}
        </h2>
        <IconButton icon="close" label={text().close} onClick={onClose} />
      </div>
      <div class="dialog-body stack">{children}</div>
    </dialog>
  );
}
