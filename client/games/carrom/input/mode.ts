import * as v from 'valibot';
import { storedSetting } from '../../../storage/entries';

/** One `pull` gives both aim and power. With `set` the aim stays, and a slider gives the power. */
const AIM_MODES = ['pull', 'set'] as const;
export type AimMode = (typeof AIM_MODES)[number];

export const [chosenMode, chooseAimMode] = storedSetting(
  'carrom-aim',
  v.optional(v.picklist(AIM_MODES)),
  undefined,
);

let hasMouse: MediaQueryList | undefined;

/** A thumb pots far more with the aim set, as `npm run bench -- aim` measures. A mouse is steady. */
export function aimMode(): AimMode {
  hasMouse ??= matchMedia('not (pointer: coarse)');
  return chosenMode.value ?? (hasMouse.matches ? 'pull' : 'set');
}

/** The modes in which this person has made a stroke. The table explains any other. */
export const [modesUsed, setModesUsed] = storedSetting(
  'carrom-aims-used',
  v.array(v.picklist(AIM_MODES)),
  [],
);

export function noteModeUsed(): void {
  if (!modesUsed.value.includes(aimMode())) setModesUsed([...modesUsed.value, aimMode()]);
}
