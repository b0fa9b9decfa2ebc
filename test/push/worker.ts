// The site's Worker, with one more route: it sets the time, and fires a device's alarm if it is due.

import site, { Device as SiteDevice } from '../../worker';
import { deriveKeys } from '../../worker/site/device/keys';

export { Directory, Match } from '../../worker';

let now = 0;
Date.now = () => now;

export class Device extends SiteDevice {
  async fireIfDue() {
    const dueAt = await this.ctx.storage.getAlarm();
    if (dueAt === null || dueAt > now) return;
    await this.ctx.storage.deleteAlarm();
    await this.alarm();
  }
}

export default {
  async fetch(request: Request, env) {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname !== '/time') return site.fetch(request, env);
    now = Number(searchParams.get('now'));
    const secret = request.headers.get('Cookie')?.split('=')[1];
    if (secret) await env.DEVICES.getByName((await deriveKeys(secret)).deviceID).fireIfDue();
    return Response.json({});
  },
};
