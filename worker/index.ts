// The Tavolo site's Worker: a host for its games, behind its pages.

import { Carrom, Ringo } from '../games';
import { createBot, SERVER_LEVELS } from '../games/bots';
import { createHost } from './host';
import { createSite } from './site';
import { withDevices } from './site/device/match';

const host = createHost({
  games: [Ringo, Carrom],
  bots: { create: createBot, levels: SERVER_LEVELS },
});

export { Device } from './site/device/object';
export const Match = withDevices(host.Match);
export const { Directory } = host;
export default createSite(host);
