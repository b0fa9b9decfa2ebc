// The soak's Worker: Tavolo's site with one more game, and a hook that posts every result.

import { Carrom, Ringo } from '../../../games';
import { createBot, SERVER_LEVELS } from '../../../games/bots';
import { createHost, type HostEnv } from '../../../worker/host';
import { createSite } from '../../../worker/site';
import { withDevices } from '../../../worker/site/device/match';
import { Secrets } from './game';

const host = createHost<HostEnv & { RESULTS_URL: string }>({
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

export { Device } from '../../../worker/site/device/object';
export const Match = withDevices(host.Match);
export const { Directory } = host;
export default createSite(host);
