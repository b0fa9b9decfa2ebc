// What may be wrong with a game's presets. The build checks those of `about`, and the page a card's.

import { setupKey, type Options, type Preset } from './presets';

const MAX_PRESETS = 3;

/** Why `setup` is no choice among the options, if it is not. `path` names it in the message. */
export function choiceProblem(options: Options, path: string, setup = {}): string | undefined {
  for (const [field, value] of Object.entries(setup)) {
    const values = options.find((option) => option.field === field)?.choices.map((c) => c.value);
    if (!values) return `${path}.${field} is not one of the game's options.`;
    if (!values.includes(value))
      return `${path}.${field} is wrong. It must be one of ${JSON.stringify(values)}.`;
  }
  return undefined;
}

export function presetsProblem(options: Options, presets: Preset<unknown>[]): string | undefined {
  if (presets.length > MAX_PRESETS)
    return `presets has ${presets.length} entries, and may have ${MAX_PRESETS}.`;
  const keys = presets.map(({ setup }) => setupKey(options, setup));
  for (const [index, { setup, minutes }] of presets.entries()) {
    const path = `presets.${index}`;
    const problem = choiceProblem(options, `${path}.setup`, setup);
    if (problem) return problem;
    if (!(minutes > 0)) return `${path}.minutes is wrong. It must be a number above 0.`;
    if (index === 0 && keys[0] !== setupKey(options))
      return `${path} is the default, so it must leave each option at its first choice.`;
    const twin = keys.indexOf(keys[index]);
    if (twin < index) return `${path} chooses the same as presets.${twin}.`;
  }
  return undefined;
}
