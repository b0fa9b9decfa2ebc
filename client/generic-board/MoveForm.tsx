import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { parseArguments, writeArguments } from './plays';
import { text } from './text';

/** How many buttons a move shows at first. A game may list thousands. */
const PAGE = 24;

interface MoveFormProps {
  name: string;
  /** The arguments that `ai.enumerate` lists for this move. */
  listed: unknown[][];
  onPlay: (args: unknown[]) => void;
}

/** One move: a field for its arguments, and a button for each listed set that has the typed text. */
export function MoveForm({ name, listed, onPlay }: MoveFormProps): VNode {
  const [typed, setTyped] = useState('');
  // Apart from the field, which keeps its text after a play in case that is refused.
  const [filter, setFilter] = useState('');
  const [unreadable, setUnreadable] = useState(false);
  const [limit, setLimit] = useState(PAGE);
  const choices = useMemo(
    () => [...new Map(listed.map((args) => [writeArguments(args), args]))],
    [listed],
  );
  const matching = choices.filter(([written]) => written.includes(filter));

  function play(args: unknown[]): void {
    setFilter('');
    setUnreadable(false);
    onPlay(args);
  }

  function type(value: string): void {
    setTyped(value);
    setFilter(value.trim());
  }

  function submit(event: Event): void {
    event.preventDefault();
    const args = parseArguments(typed);
    if (args) play(args);
    else setUnreadable(true);
  }

  return (
    <form class="move-form" aria-label={name} onSubmit={submit}>
      <div class="row">
        <code translate={false}>{name}</code>
        <input
          class="input grow"
          value={typed}
          placeholder={text().arguments}
          aria-label={text().argumentsOf(name)}
          aria-invalid={unreadable}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => type(event.currentTarget.value)}
        />
        <button class="button">{text().play}</button>
      </div>
      {unreadable && (
        <p class="error" role="alert">
          {text().badArguments}
        </p>
      )}
      {matching.length > 0 && (
        <div class="move-choices">
          {matching.slice(0, limit).map(([written, args]) => (
            <button
              key={written}
              type="button"
              class="button listed"
              translate={false}
              aria-label={`${name}(${written})`}
              onClick={() => play(args)}
            >
              {written || name}
            </button>
          ))}
          {matching.length > limit && (
            <button type="button" class="button quiet" onClick={() => setLimit(limit + 4 * PAGE)}>
              {text().more(matching.length - limit)}
            </button>
          )}
        </div>
      )}
    </form>
  );
}
