import type { Plugin } from 'boardgame.io';

/** For a game's `setup`, to which boardgame.io 0.49 gives `ctx` itself in place of `{ ctx }`. */
export function requireContext(context: object): void {
  if (!('ctx' in context))
    throw new Error('This game needs boardgame.io 0.50, and has an older one');
}

/**
 * boardgame.io hands a move an immer draft of `G`, through which every read is many times slower.
 * Rules that build a new state need no draft, so this plugin passes the plain `G` as well.
 */
export const PLAIN_STATE: Plugin = {
  name: 'plain-state',
  fnWrap:
    (method) =>
    (context, ...args) =>
      method({ ...context, plainG: context.G }, ...args),
};

/** `G` as the move found it, to be read and not changed. */
export function plainStateOf<G>(context: { G: G; plainG?: unknown }): G {
  return (context.plainG ?? context.G) as G;
}

/** A move's new `G`. immer freezes all of what a move returns, unless its top is frozen already. */
export function asResult<G>(G: G): G {
  return Object.freeze(G);
}
