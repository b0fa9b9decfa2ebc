// The dialogs in which the author starts a match, or writes a position.

import JSON5 from 'json5';
import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Command, GameSummary, MatchSetup, WholeState } from '../../protocol/workbench';
import { writeArguments } from '../generic-board/plays';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { tryCommand } from './connection';

/** What has been typed, by the fields' names. */
type Fields = Record<string, string>;

interface CommandFormProps {
  title: string;
  action: string;
  /** May throw for a field that cannot be read. */
  commandOf: (fields: Fields) => Command;
  onClose: () => void;
  children: ComponentChildren;
}

/** Closes once its command is carried out, and otherwise says why that is not. */
function CommandForm({ title, action, commandOf, onClose, children }: CommandFormProps): VNode {
  const [error, setError] = useState<string>();

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Fields;
    const refusal = await tryCommand(commandOf(fields));
    if (refusal === undefined) onClose();
    else setError(refusal);
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form
        class="stack workbench-form"
        onSubmit={(event) => submit(event).catch(({ message }: Error) => setError(message))}
      >
        {children}
        {error && (
          <p class="error" role="alert">
            {error}
          </p>
        )}
        <Button type="submit" look="primary" label={action} />
      </form>
    </Dialog>
  );
}

function parse<Value>(name: string, text: string): Value {
  try {
    return JSON5.parse(text);
  } catch (cause) {
    throw new Error(`${name} cannot be read. ${(cause as Error).message}`, { cause });
  }
}

const CODE_FIELD = { class: 'input', spellcheck: false, autocapitalize: 'off' } as const;

interface NewMatchProps {
  game: GameSummary;
  current: MatchSetup;
  onClose: () => void;
}

export function NewMatch({ game, current, onClose }: NewMatchProps): VNode {
  const seedField = useRef<HTMLInputElement>(null);
  const commandOf = ({ players, data, seed }: Fields): Command => ({
    type: 'new-match',
    numPlayers: Number(players),
    setupData: data.trim() === '' ? undefined : parse('setupData', data),
    seed: seed.trim() || undefined,
  });
  return (
    <CommandForm title="New match" action="Start" commandOf={commandOf} onClose={onClose}>
      <label>
        Players
        <input
          class="input"
          name="players"
          type="number"
          required
          min={game.minPlayers}
          max={game.maxPlayers}
          defaultValue={current.numPlayers}
        />
      </label>
      <label>
        setupData
        <textarea
          {...CODE_FIELD}
          name="data"
          rows={3}
          placeholder="None. For example: {rounds: 3}"
          defaultValue={current.setupData === undefined ? '' : writeArguments([current.setupData])}
        />
      </label>
      <div class="row">
        <label class="grow">
          Seed
          <input
            ref={seedField}
            class="input"
            name="seed"
            placeholder="The game’s own, or random"
          />
        </label>
        <Button
          label="Same as now"
          onClick={() => (seedField.current!.value = `${current.seed}`)}
        />
      </div>
    </CommandForm>
  );
}

/** Indented, but with each list or object of plain values on one line. */
function write(value: unknown): string {
  return JSON5.stringify(value, { space: 2 }).replace(/[[{]\n[^[\]{}]*\n *[\]}]/g, (flat) =>
    flat.replace(/,?\n *(?=[\]}]$)|(?<=^[[{])\n */g, '').replace(/\n */g, ' '),
  );
}

export function EditState({ state, onClose }: { state: WholeState; onClose: () => void }): VNode {
  // As it was when the dialog opened: bots may play on meanwhile.
  const [opened] = useState(state);
  const field = (name: 'G' | 'ctx'): VNode => (
    <textarea
      {...CODE_FIELD}
      name={name}
      aria-label={name}
      rows={12}
      defaultValue={write(opened[name])}
    />
  );
  const commandOf = ({ G, ctx }: Fields): Command => ({
    type: 'edit',
    position: { G: parse('G', G), ctx: parse('ctx', ctx) },
  });
  return (
    <CommandForm
      title="Edit G"
      action="Play on from this position"
      commandOf={commandOf}
      onClose={onClose}
    >
      {field('G')}
      <details>
        <summary>ctx: whose turn it is, and the phase</summary>
        {field('ctx')}
      </details>
    </CommandForm>
  );
}
