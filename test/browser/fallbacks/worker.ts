// The site's Worker, with a Carrom that plays on without a seat and offers few actions.

import { Carrom } from '../../../games';
import { createBot, SERVER_LEVELS } from '../../../games/bots';
import { createSite } from '../../../worker/site';

const table = { ...Carrom.table, actions: ['resign'], onResign: 'bot', onLeave: 'bot' } as const;
const site = createSite({
  name: 'Tavolo',
  games: [{ ...Carrom, table }],
  bots: { create: createBot, levels: SERVER_LEVELS },
});

export const { Match, Directory, Device } = site;
export default { fetch: site.fetch };
