// What a site is made of: `tavolo.config.ts`, and what the build tells the site of each game.

import type { Position } from '../games/traits';
import type { Preset } from './presets';

/** An author's text, in one language for all or in each of the site's. */
export type Words = string | { en: string; it: string };

/** The fields of `about` that name a game's moves and results. Functions get the reader's view. */
export interface GameWords<G = never> {
  /** By the name of a move or an event. A function is called as the move was: with `G` before it. */
  moves?: Record<
    string,
    Words | ((context: Position<G> & { playerID: string }, ...args: never[]) => Words | undefined)
  >;
  /** A sentence on how the game has ended. */
  result?: (position: Position<G>) => Words | undefined;
}

/**
 * A file's path from the config's folder, for its default export. `./bot.ts#strategy` names another.
 * They are paths, not imports, because each part runs in its own place: the page, a Web Worker or
 * the host.
 */
export type ModulePath = string;

/** A game's modules. Only `game` is needed; each other part replaces a default or adds a page. */
export interface GameParts {
  /** The boardgame.io game. Its file may also export `about`. */
  game: ModulePath;
  /** A board on boardgame.io's board props, shown in a frame of its own. */
  board?: ModulePath;
  /** A `CardParts`: the game on the home page, in place of what `about` gives. */
  card?: ModulePath;
  /** A `ViewParts`: a board on Tavolo's own `BoardProps`, and the game's words. */
  view?: ModulePath;
  /** A `Strategy`, in place of the bot that `ai.enumerate` gives. */
  bot?: ModulePath;
  /** A component that teaches the rules, in place of `about.rules`. */
  rules?: ModulePath;
  /** An `Analyst`, which judges moves for the review. It goes with `review`. */
  analysis?: ModulePath;
  /** A `ReviewView`, which draws and words what `analysis` finds. */
  review?: ModulePath;
  /** A `Learning`: puzzles and lessons, at `/learn/<game>`. */
  learning?: ModulePath;
  /** A component that draws the pages at `/practice/<game>`. */
  practice?: ModulePath;
}

/** One game of a site. */
export interface GameEntry extends GameParts {
  /** Style sheets for `board`: paths, or https addresses. By default, those of the project's app. */
  styles?: string[];
  /** A component that puts providers round `board`. It gets the board as `children`, and its props. */
  wrapper?: ModulePath;
  /** Fields of `about`, in place of those that the game's file exports. */
  about?: Record<string, unknown>;
}

export interface SiteConfig {
  /** In pages' titles, link previews and the installed app. */
  name: string;
  /** For search engines. By default it is made from the games. */
  description?: string;
  /** Where the site is published. Some chat apps need it to show the home page's picture. */
  url?: string;
  /** A sentence at the top of the home page. */
  tagline?: Words;
  /** A folder of files to serve as they are, such as the site's icons. */
  public?: string;
  /** In the order of the home page. */
  games: GameEntry[];
}

/** The default export of `tavolo.config.ts`. It only gives the types: the command checks the value. */
export function defineSite(config: SiteConfig): SiteConfig {
  return config;
}

/** What the build has read from a game and its `about`. The home page gets it as JSON, so it needs no rules. */
export interface About extends GameWords {
  name: string;
  title: string;
  blurb?: Words;
  /** The address of a square picture for the home page. */
  picture?: string;
  /** Plain text, with an empty line between paragraphs. */
  rules?: Words;
  /** What a newcomer is told to play for: one line for all, or one for each seat. */
  goal?: Words | Words[];
  /** What each seat is called. */
  seats: Words[];
  /** Fields of `setupData` that players choose. The first choice is the default. */
  options: {
    field: string;
    label: Words;
    choices: { value: string | number | boolean; label: Words }[];
  }[];
  presets: Preset<Words>[];
  /** How long a match usually takes, in a game without presets. */
  minutes?: number;
  /** The seat that usually wins, by the first entry whose `when` a match's options fit. */
  strongerSeat: { seat: number; when: Record<string, unknown> }[];
  /** The `setupData` of a match with every option at its default. */
  setupData?: Record<string, unknown>;
  /** Whether its `playerView` makes a view for them. */
  hasSpectators: boolean;
  /** The first is the default. */
  playerCounts: number[];
  /** Absent for a game with a `bot` of its own, which plays at every level. */
  botLevels?: number[];
}
