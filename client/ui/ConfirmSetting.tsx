import type { VNode } from 'preact';
import * as v from 'valibot';
import type { TimeControl } from '../../protocol/table';
import { storedSetting } from '../storage/entries';
import { Choice } from './Choice';
import { translated } from './language';

const CHOICES = ['never', 'slow', 'always'] as const;
const DAY_SECONDS = 86_400;

const text = translated(
  { label: 'Confirm moves', never: 'Never', slow: 'Slow matches', always: 'Always' },
  { label: 'Conferma le mosse', never: 'Mai', slow: 'Partite lente', always: 'Sempre' },
);

// A finger slips more easily than a mouse.
const [confirmation, chooseConfirmation] = storedSetting(
  'confirm-moves',
  v.picklist(CHOICES),
  matchMedia('(pointer: coarse)').matches ? 'slow' : 'never',
);

/** Whether this person confirms each move of a match with this clock. */
export function confirmsMoves(control?: TimeControl): boolean {
  const isSlow = control !== undefined && control.seconds >= DAY_SECONDS;
  return confirmation.value === 'always' || (confirmation.value === 'slow' && isSlow);
}

export function ConfirmSetting(): VNode {
  return (
    <Choice
      label={text().label}
      choices={CHOICES.map((value) => ({ value, label: text()[value] }))}
      value={confirmation.value}
      onChange={chooseConfirmation}
    />
  );
}
