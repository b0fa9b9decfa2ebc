// The site's Worker, with a Carrom that plays on without a seat and offers few actions.

import { Carrom } from '../../../games';
import { createBot, SERVER_LEVELS } from '../../../games/bots';
import { createHost } from '../../../worker/host';
import { createSite } from '../../../worker/site';
import { withDevices } from '../../../worker/site/device/match';

const table = { ...Carrom.table, actions: ['resign'], onResign: 'bot', onLeave: 'bot' } as const;
const host = createHost({
  games: [{ ...Carrom, table }],
  bots: { create: createBot, levels: SERVER_LEVELS },
});

export { Device } from '../../../worker/site/device/object';
export const Match = withDevices(host.Match);
export const { Directory } = host;
export default createSite(host);
