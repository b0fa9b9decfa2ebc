/** The names of the people who share this device. The last ones given are used for the next game. */
import type { VNode } from 'preact';
import * as v from 'valibot';
import { DEFAULT_LIMITS } from '../../../protocol/limits';
import { cleanName } from '../../../protocol/names';
import type { MatchRecord } from '../../../protocol/record';
import { text as matchText } from '../../match-view/text';
import { withNames, type LocalSession } from '../../session/local-session';
import { readList, writeEntry } from '../../storage/entries';
import { Dialog } from '../../ui/Dialog';
import { text as common } from '../../ui/text';
import { text } from './text';

/** A person who is alone with bots stays "You". */
export function withLastNames(record: MatchRecord): MatchRecord {
  if (record.players.filter(({ bot }) => !bot).length < 2) return record;
  return { ...record, players: withNames(record.players, readList('device-names', v.string())) };
}

export function NamesDialog(props: { session: LocalSession; onClose: () => void }): VNode {
  const { session, onClose } = props;

  function save(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const names = session.players.map((_, seat) =>
      cleanName((form.get(`${seat}`) as string) ?? ''),
    );
    writeEntry('device-names', names);
    session.rename(names);
    onClose();
  }

  return (
    <Dialog title={text().names} onClose={onClose}>
      <form class="stack" onSubmit={save}>
        {session.mySeats.map((seat, index) => (
          <label key={seat} class="row">
            {matchText().player(Number(seat) + 1)}
            <input
              class="input grow"
              name={seat}
              autofocus={index === 0}
              autocomplete="off"
              maxLength={DEFAULT_LIMITS.nameLength}
              defaultValue={session.players[Number(seat)].name}
            />
          </label>
        ))}
        <button class="button primary">{common().done}</button>
      </form>
    </Dialog>
  );
}
