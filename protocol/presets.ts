// A game's presets, which are the same in `about` and on a card but for their words.

/** One of a game's few usual ways to be played. */
export interface Preset<Text = string> {
  label: Text;
  /** What it is, in a line. The site adds how long it takes. */
  help: Text;
  /** How long a match usually takes. */
  minutes: number;
  /** Its choice for each option that is not at the default. The first preset has none. */
  setup?: Setup;
}

type Setup = Record<string, unknown>;

export type Options = {
  field: string;
  choices: { value: unknown }[];
  appliesTo?: (setup: Setup) => boolean;
}[];

/** The numbers of players that a game takes with these options. The first is the default. */
export function playerCountsOf(
  game: { playerCounts: number[]; playerCountsFor?(setup: Setup): number[] | undefined },
  setup: unknown,
): number[] {
  return game.playerCountsFor?.(Object(setup)) ?? game.playerCounts;
}

/** The options that `setup` has at a choice other than their default, in the options' order. */
export function changedOptions(options: Options, setup: object = {}): Setup {
  const given: Setup = { ...setup };
  const changed = options.filter(
    ({ field, choices, appliesTo }) =>
      choices.slice(1).some(({ value }) => value === given[field]) && appliesTo?.(given) !== false,
  );
  return Object.fromEntries(changed.map(({ field }) => [field, given[field]]));
}

/** Equal for setups that choose alike, whether or not they write out their defaults. */
export function setupKey(options: Options, setup?: object): string {
  return JSON.stringify(changedOptions(options, setup));
}

/** The few short fields of a `setupData` that could be options, to be kept in a list of matches. */
export function briefSetup(setupData: unknown): Setup | undefined {
  const brief = Object.entries(typeof setupData === 'object' ? (setupData ?? {}) : {})
    .filter((field) => JSON.stringify(field).length <= 40)
    .slice(0, 10);
  return brief.length > 0 ? Object.fromEntries(brief) : undefined;
}
