// The modules that the build makes from the site's config: see cli/site/modules.ts. Records are by
// the game's name.

/** Whether any game has this part: see cli/site/pages.ts. */
declare const __HAS_RULES__: boolean,
  __HAS_REVIEW__: boolean,
  __HAS_LEARNING__: boolean,
  __HAS_PRACTICE__: boolean;

declare module 'virtual:tavolo/site' {
  export const SITE_NAME: string;
  export const TAGLINE: import('../protocol/site').Words | undefined;
}

declare module 'virtual:tavolo/cards' {
  const cards: import('./games/contract').GameCard[];
  export default cards;
}

declare module 'virtual:tavolo/bots' {
  /** A game's own strategy, or else the game, for the bot that `ai.enumerate` gives. */
  const bots: Record<
    string,
    import('../games/strategy').Strategy<never> | import('boardgame.io').Game
  >;
  export default bots;
}

declare module 'virtual:tavolo/analysts' {
  const analysts: Record<string, import('../games/analyst').Analyst>;
  export default analysts;
}

declare module 'virtual:tavolo-frame-scripts' {
  /** The address of the script that runs each board in its frame. */
  export const SCRIPTS: Record<string, string>;
  /** Only the prerenderer has these. Each loads a board, and may throw. */
  export const STILLS: Record<
    string,
    () => {
      page: string;
      css: string;
      draw: (props: import('./author/frame/protocol').StockProps) => string;
    }
  >;
}

/** What the prerenderer needs of the browser's build: see cli/site/prerender.ts. */
declare module 'virtual:tavolo-client' {
  /** index.html, with the site's name and its first script. */
  export const TEMPLATE: string;
  export const BOOT_SCRIPT: string;
  export const STILL_SCRIPT: string;
  /** The text of each style sheet, by its file. */
  export const STYLES: Record<string, string>;
  /** Those that every page has. */
  export const FIRST_STYLES: string[];
}

interface ImportMetaEnv {
  /** Whether this is the prerenderer, which has no browser. */
  readonly PRERENDER?: true;
}
