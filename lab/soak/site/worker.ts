// The soak's Worker: Tavolo's site with one more game, and a hook that posts every result.

import { Carrom, Ringo } from '../../../games';
import { createBot, SERVER_LEVELS } from '../../../games/bots';
import { createSite, type SiteEnv } from '../../../worker/site';
import { Secrets } from './game';

const site = createSite<SiteEnv & { RESULTS_URL: string }>({
  name: 'Tavolo',
  games: [Ringo, Carrom, Secrets],
  bots: { create: createBot, levels: SERVER_LEVELS },
  hooks: {
    async onGameOver({ matchID, gameover }, { RESULTS_URL }) {
      const body = JSON.stringify(gameover);
      const response = await fetch(`${RESULTS_URL}/${matchID}`, { method: 'POST', body });
      if (!response.ok) throw new Error(`The result was answered with ${response.status}`);
    },
  },
});

export const { Match, Directory, Device, Club } = site;
export default { fetch: site.fetch };
