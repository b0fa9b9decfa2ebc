import type { VNode } from 'preact';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { text as common } from '../ui/text';
import { codeOf, rename } from './lobby';
import { keepName, playerName } from './name';
import type { OnlineMatch } from './online-match';

export function NameField({ onChange }: { onChange?: (name: string) => void }): VNode {
  return (
    <label class="row">
      {common().yourName}
      <input
        class="input grow"
        name="name"
        required
        autocomplete="nickname"
        maxLength={DEFAULT_LIMITS.nameLength}
        defaultValue={playerName()}
        onChange={(event) => onChange?.(event.currentTarget.value.trim())}
      />
    </label>
  );
}

/** The name of a player who is already seated: a change reaches the table at once. */
export function SeatedName({ match }: { match: OnlineMatch }): VNode {
  function change(name: string): void {
    const seat = match.seat.value;
    if (!seat || !name) return;
    rename(match.table.value, seat, name).then(
      () => keepName(name),
      (error: unknown) => match.report(codeOf(error)),
    );
  }
  return <NameField onChange={change} />;
}
