// The module that the build makes from the site's config: see cli/site/modules.ts.

declare module 'virtual:tavolo/host' {
  const site: {
    name: string;
    games: import('../games/traits').TableGame[];
    /** By the game's name, as are the strategies of the games that have one. */
    titles: Record<string, string>;
    strategies: Record<string, import('../games/strategy').Strategy<never> | undefined>;
  };
  export default site;
}

/** A script of its own beside the Worker's: see cli/site/prerender.ts. */
declare module 'virtual:tavolo-prerenderer' {
  export const renderPage: import('../protocol/prerender').RenderPage;
}
