import * as v from 'valibot';
import { storedSetting } from '../../../storage/settings';
import { AIM_MODES } from './striker-state';

/** A thumb pots far more with the aim set, as `tavolo bench aim` measures. A mouse is steady. */
const usual = matchMedia('(pointer: coarse)').matches ? 'set' : 'pull';

export const [aimMode, chooseAimMode] = storedSetting('carrom-aim', v.picklist(AIM_MODES), usual);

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
