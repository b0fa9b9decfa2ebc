// What the forms of a club's pages share.

import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { DEFAULT_LIMITS } from '../../../protocol/limits';
import type { RefusalCode } from '../../../protocol/refusals';
import { refusalCodeOf } from '../../transport/request';
import { playerName } from '../../ui/player-name';
import { refusalText } from '../../ui/refusals';
import { text } from './text';

export function Refused({ code }: { code: RefusalCode | undefined }): VNode | null {
  const own: Partial<Record<RefusalCode, string>> = text().refusals;
  return code ? (
    <p class="error" role="alert">
      {own[code] ?? refusalText()[code]}
    </p>
  ) : null;
}

interface RequestFormProps {
  /** Of its button. */
  label: string;
  disabled?: boolean;
  send: (field: (name: string) => string) => Promise<unknown>;
  onDone?: () => void;
  children: ComponentChildren;
}

/** A form that makes one request at a time, and says why one was refused. */
export function RequestForm({ label, disabled, send, onDone, children }: RequestFormProps): VNode {
  const [state, setState] = useState<'busy' | RefusalCode>();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (state === 'busy') return;
    const form = new FormData(event.target as HTMLFormElement);
    setState('busy');
    send((name) => (form.get(name) as string).trim()).then(
      () => {
        setState(undefined);
        onDone?.();
      },
      (error: unknown) => setState(refusalCodeOf(error)),
    );
  }

  return (
    <form class="stack" onSubmit={submit}>
      {children}
      {state !== 'busy' && <Refused code={state} />}
      <button class="button primary" disabled={disabled} aria-disabled={state === 'busy'}>
        {label}
      </button>
    </form>
  );
}

interface NameInputProps {
  label: string;
  name?: string;
  value?: string;
  autocomplete?: string;
}

export function NameInput({
  label,
  name = 'name',
  value,
  autocomplete = 'off',
}: NameInputProps): VNode {
  return (
    <label class="club-field">
      {label}
      <input
        class="input"
        name={name}
        required
        autocomplete={autocomplete}
        maxLength={DEFAULT_LIMITS.nameLength}
        defaultValue={value}
      />
    </label>
  );
}

export function OwnNameInput(): VNode {
  return <NameInput label={text().yourName} value={playerName()} autocomplete="nickname" />;
}
