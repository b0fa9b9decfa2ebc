import JSON5 from 'json5';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { WholeState } from '../../protocol/workbench';
import { Dialog } from '../ui/Dialog';
import { tryCommand } from './connection';

/** Indented, but with each list or object of plain values on one line. */
function write(value: unknown): string {
  return JSON5.stringify(value, { space: 2 }).replace(/[[{]\n[^[\]{}]*\n *[\]}]/g, (flat) =>
    flat.replace(/,?\n *(?=[\]}]$)|(?<=^[[{])\n */g, '').replace(/\n */g, ' '),
  );
}

/** Lets the author write the position that the match is to go on from. */
export function EditState({ state, onClose }: { state: WholeState; onClose: () => void }): VNode {
  const [G, setG] = useState(() => write(state.G));
  const [ctx, setCtx] = useState(() => write(state.ctx));
  const [error, setError] = useState<string>();

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const position = { G: undefined, ctx: undefined };
    for (const [name, text] of [
      ['G', G],
      ['ctx', ctx],
    ] as const) {
      try {
        position[name] = JSON5.parse(text);
      } catch (thrown) {
        return setError(`${name} cannot be read. ${(thrown as Error).message}`);
      }
    }
    const refusal = await tryCommand({ type: 'edit', position });
    if (refusal === undefined) onClose();
    else setError(refusal);
  }

  const field = (name: string, value: string, set: (text: string) => void): VNode => (
    <textarea
      class="input"
      aria-label={name}
      rows={12}
      spellcheck={false}
      autocapitalize="off"
      value={value}
      onInput={(event) => set(event.currentTarget.value)}
    />
  );

  return (
    <Dialog title="Edit G" onClose={onClose}>
      <form class="stack workbench-form" onSubmit={submit}>
        {field('G', G, setG)}
        <details>
          <summary>ctx: whose turn it is, and the phase</summary>
          {field('ctx', ctx, setCtx)}
        </details>
        {error && (
          <p class="error" role="alert">
            {error}
          </p>
        )}
        <button class="button primary">Play on from this position</button>
      </form>
    </Dialog>
  );
}
