// Stands in for `boardgame.io/internal` in the package's bundles: see bundle.js. npm refuses a
// boardgame.io that is too old, but other package managers only warn. Importing these names from
// such a version would fail with "no matching export", which names neither cause nor remedy.
import * as internal from 'boardgame.io/internal';

if (!('getFilterPlayerView' in internal)) {
  throw new Error(
    'Tavolo needs boardgame.io 0.49.11 or later, or 0.50, and the installed one is older. ' +
      'For a game whose moves take (G, ctx), run: npm install boardgame.io@0.49',
  );
}

export const {
  CreateGameReducer,
  createMatch,
  getFilterPlayerView,
  InitializeGame,
  ProcessGameConfig,
  Transport,
} = internal;
