// The Tavolo site's Worker: a host for its games, behind its pages.

import { Carrom, Ringo } from '../games';
import { createBot, SERVER_LEVELS } from '../games/bots';
import { createSite } from './site';

const site = createSite({
  name: 'Tavolo',
  games: [Ringo, Carrom],
  bots: { create: createBot, levels: SERVER_LEVELS },
});

export const { Match, Directory, Device } = site;
export default { fetch: site.fetch };
