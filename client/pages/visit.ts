import type { Fetched } from '../../protocol/prerender';
import type { LoadedGame } from '../games/context';

/** What a page's `open` is given: see routes.ts. */
export interface Visit extends Fetched {
  /** The named parts of its path. */
  params: Record<string, string>;
  /** The game that its path names, if the site has that. */
  game?: LoadedGame;
}
