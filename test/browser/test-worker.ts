// The site's Worker, with a Carrom that plays on without a seat and offers few actions, and with a
// clock that a test can move on: `/api/skip/<ms>`.

import { Carrom, Ringo } from '../../games';
import { createBot, SERVER_LEVELS } from '../../games/bots';
import { createSite } from '../../worker/site';

const table = { ...Carrom.table, actions: ['resign'], onResign: 'bot', onLeave: 'bot' } as const;
const site = createSite({
  name: 'Tavolo',
  games: [Ringo, { ...Carrom, table }],
  bots: { create: createBot, levels: SERVER_LEVELS },
  limits: { botPauseMs: 0 },
});

let skippedMs = 0;
const realNow = Date.now;
Date.now = () => realNow() + skippedMs;

export class Match extends site.Match {
  constructor(state, env) {
    // The runtime dates heartbeats by the real clock, so every socket would seem to have gone silent.
    state.getWebSocketAutoResponseTimestamp = () => new Date(Date.now());
    super(state, env);
  }
}

export const { Directory, Device, Club, Transfers, Renderer } = site;
export default {
  fetch(request: Request, env) {
    const [, ms] = request.url.split('/api/skip/');
    if (!ms) return site.fetch(request, env);
    skippedMs += Number(ms);
    return new Response();
  },
};
