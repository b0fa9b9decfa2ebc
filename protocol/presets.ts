// A game's presets, which are the same in `about` and on a card but for their words.

/** One of a game's few usual ways to be played. */
export interface Preset<Text = string> {
  label: Text;
  /** What it is, in a line. The site adds how long it takes. */
  help: Text;
  /** How long a match usually takes. */
  minutes: number;
  /** Its choice for each option that is not at the default. The first preset has none. */
  setup?: Record<string, unknown>;
}

export type Options = { field: string; choices: { value: unknown }[] }[];

/** The options that `setup` has at a choice other than their default, in the options' order. */
export function changedOptions(options: Options, setup: object = {}): Record<string, unknown> {
  const given: Record<string, unknown> = { ...setup };
  const changed = options.filter(({ field, choices }) =>
    choices.slice(1).some(({ value }) => value === given[field]),
  );
  return Object.fromEntries(changed.map(({ field }) => [field, given[field]]));
}

/** Equal for setups that choose alike, whether or not they write out their defaults. */
export function setupKey(options: Options, setup?: object): string {
  return JSON.stringify(changedOptions(options, setup));
}
