/** Marks text that only `owner` may see, so that a leak can be found by searching. */
export const secretOf = (owner: string, text: string | number) => `secret<${owner}>${text}`;

/** Whose secrets appear anywhere in `text`. */
export const ownersIn = (text: string) =>
  [...new Set([...text.matchAll(/secret<(\w+)>/g)].map(([, owner]) => owner))].sort();

/** A fixed seed, so that both servers roll the same dice. No client may see it. */
export const SEED = secretOf('server', 'seed');
