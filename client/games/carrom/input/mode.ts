import { computed } from '@preact/signals';
import * as v from 'valibot';
import { storedSetting } from '../../../storage/entries';
import { AIM_MODES } from './striker-state';

const [chosenMode, chooseAimMode] = storedSetting(
  'carrom-aim',
  v.optional(v.picklist(AIM_MODES)),
  undefined,
);

export { chooseAimMode };

/** A thumb pots far more with the aim set, as `npm run bench -- aim` measures. A mouse is steady. */
export const aimMode = computed(
  () => chosenMode.value ?? (matchMedia('(pointer: coarse)').matches ? 'set' : 'pull'),
);

const [modesUsed, setModesUsed] = storedSetting(
  'carrom-aims-used',
  v.array(v.picklist(AIM_MODES)),
  [],
);

/** The modes in which this person has made a stroke. The table explains any other. */
export { modesUsed };

export function noteModeUsed(): void {
  if (!modesUsed.value.includes(aimMode.value)) setModesUsed([...modesUsed.value, aimMode.value]);
}
