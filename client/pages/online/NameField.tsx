import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { DEFAULT_LIMITS } from '../../../protocol/limits';
import { cleanName } from '../../../protocol/names';
import { rename } from '../../transport/lobby';
import { refusalCodeOf } from '../../transport/request';
import { saveName } from '../../ui/player-name';
import { refusalText } from '../../ui/refusals';
import type { OnlineSession } from '../../session/online-session';
import { text } from './text';

interface NameFieldProps {
  name: string;
  onChange?: (name: string) => void;
}

export function NameField({ name, onChange }: NameFieldProps): VNode {
  const [isMissing, setMissing] = useState(false);
  const missing = refusalText()['name-required'];
  return (
    <>
      <label class="row">
        {text().yourName}
        <input
          class="input grow"
          name="name"
          required
          autocomplete="nickname"
          maxLength={DEFAULT_LIMITS.nameLength}
          defaultValue={name}
          aria-invalid={isMissing}
          onInput={({ currentTarget: field }) => {
            field.setCustomValidity(cleanName(field.value) ? '' : missing);
            setMissing(false);
          }}
          onInvalid={(event) => {
            event.preventDefault();
            event.currentTarget.focus();
            setMissing(true);
          }}
          onChange={({ currentTarget: field }) =>
            onChange && field.checkValidity() && onChange(field.value.trim())
          }
        />
      </label>
      {isMissing && (
        <p class="error" role="alert">
          {missing}
        </p>
      )}
    </>
  );
}

/** The name of a player who is already seated: a change is sent to the host at once. */
export function SeatedName({ session }: { session: OnlineSession }): VNode {
  function change(name: string): void {
    const seat = session.seat.value;
    if (!seat) return;
    session.dropRefusal();
    rename(session.table.value, seat, name).then(
      () => saveName(name),
      (error: unknown) => session.showRefusal(refusalCodeOf(error)),
    );
  }
  const { name = '' } = session.players[Number(session.mySeats[0])];
  return <NameField name={cleanName(name)} onChange={change} />;
}
