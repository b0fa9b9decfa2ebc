import type { VNode } from 'preact';
import { DEFAULT_LIMITS } from '../../../protocol/limits';
import { text as common } from '../../ui/text';
import { codeOf, rename } from '../../transport/lobby';
import { keepName } from './name';
import type { OnlineMatch } from '../../session/online-session';

interface NameFieldProps {
  name: string;
  onChange?: (name: string) => void;
}

export function NameField({ name, onChange }: NameFieldProps): VNode {
  return (
    <label class="row">
      {common().yourName}
      <input
        class="input grow"
        name="name"
        required
        autocomplete="nickname"
        maxLength={DEFAULT_LIMITS.nameLength}
        defaultValue={name}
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
  return <NameField name={match.players[Number(match.mine[0])].name} onChange={change} />;
}
