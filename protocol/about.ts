// What `tavolo build` tells the site of an author's game. It is data, so the home page needs no rules.

/** An author's text, in one language for all or in each of the site's. */
export type Words = string | { en: string; it: string };

export interface About {
  name: string;
  title: string;
  blurb?: Words;
  /** Plain text, with an empty line between paragraphs. */
  rules?: Words;
  /** What each seat is called. */
  seats: Words[];
  /** Fields of `setupData` that players choose. The first choice is the default. */
  options: {
    field: string;
    label: Words;
    choices: { value: string | number | boolean; label: Words }[];
  }[];
  /** The `setupData` of a match with every option at its default. */
  setupData?: Record<string, unknown>;
  /** The first is the default. */
  playerCounts: number[];
  botLevels: number[];
}
