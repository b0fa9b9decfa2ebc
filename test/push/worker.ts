// The site's Worker, with routes that set the time and fire the alarms then due, or crash a device.

import { Carrom, Ringo } from '../../games';
import { createBot, SERVER_LEVELS } from '../../games/bots';
import { createSite } from '../../worker/site';
import { deriveKeys } from '../../worker/site/device/cookie';

const site = createSite({
  name: 'Tavolo',
  games: [Ringo, Carrom],
  bots: { create: createBot, levels: SERVER_LEVELS },
});
const { Device: SiteDevice, Match: SiteMatch } = site;
export const { Directory, Club, Transfers, Renderer } = site;

let now = 0;
Date.now = () => now;

async function fireIfDue({ storage }: DurableObjectState, object: { alarm(): Promise<void> }) {
  const dueAt = await storage.getAlarm();
  if (dueAt === null || dueAt > now) return;
  await storage.deleteAlarm();
  await object.alarm();
}

export class Match extends SiteMatch {
  fireIfDue() {
    return fireIfDue(this.ctx, this);
  }
}

export class Device extends SiteDevice {
  fireIfDue() {
    return fireIfDue(this.ctx, this);
  }

  crash() {
    this.ctx.abort('restarted by a test');
  }
}

export default {
  async fetch(request: Request, env) {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname !== '/time' && pathname !== '/crash') return site.fetch(request, env);
    const secret = request.headers.get('Cookie')?.split('=')[1];
    const device = secret && env.DEVICES.getByName((await deriveKeys(secret)).deviceID);
    if (pathname === '/crash') return Response.json(await device.crash().catch(() => ({})));
    now = Number(searchParams.get('now'));
    const matchID = searchParams.get('match');
    if (matchID) await env.MATCHES.getByName(matchID).fireIfDue();
    await device?.fireIfDue();
    return Response.json({});
  },
};
