// The routes of transfer links. They are no extension's, because the host would hold their bodies to
// the size of a move. The id is in no link, so a chat app's preview fetches only the site's page.

import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { TRANSFER_LIMITS } from '../../../protocol/transfer';
import type { HostApi } from '../../host';
import { refusalResponse } from '../../host/http/router';
import { toRefusalInfo } from '../../host/log';
import { addressOf, chargeRequest } from '../../host/quota';
import { Refused } from '../../host/refused';
import { stubOf, unwrap } from '../../host/rpc';
import { hashCredentials } from '../../host/secrets';
import type { HostEnv } from '../../host/settings';
import { ownPagesOnly, privateReply } from '../device/extension';
import type { TransfersObject } from './object';

export interface TransferEnv extends HostEnv {
  /** Without it, progress moves only as a file. */
  TRANSFERS?: DurableObjectNamespace;
  /** In place of the default, which suits the free plan. */
  TAVOLO_TRANSFERS_PER_DAY?: string | number;
}

type RouteEnv = { Bindings: TransferEnv };

const LINK = '/:id{[\\da-f]{32}}';

function linksOf({ env }: Context<RouteEnv>, read?: typeof unwrap) {
  if (!env.TRANSFERS) throw new Refused('unsupported', 'Transfer links need the TRANSFERS binding');
  return stubOf<TransfersObject>(env.TRANSFERS, 'transfers', read);
}

/** The day's tally is one stored value, which may have 2 MB. */
const MOST_PER_DAY = 30_000;

function perDayOf({ TAVOLO_TRANSFERS_PER_DAY: given }: TransferEnv): number {
  return Number(given) > 0 ? Math.min(Number(given), MOST_PER_DAY) : TRANSFER_LIMITS.perDay;
}

const limitBody = bodyLimit({
  maxSize: TRANSFER_LIMITS.bytes,
  onError() {
    throw new Refused('too-large', `A transfer link holds at most ${TRANSFER_LIMITS.bytes} bytes`);
  },
});

export function transferRoutes(host: HostApi): Hono<RouteEnv> {
  return new Hono<RouteEnv>()
    .use(LINK, privateReply, limitBody, async (c, next) => {
      // Behind the assets' router, workerd reports a body that was left unread as an uncaught error.
      await c.req.arrayBuffer();
      chargeRequest(c.req.raw, host.limitsOf(c.env));
      await ownPagesOnly(c, next);
    })
    .put(LINK, async (c) => {
      const maker = (await hashCredentials(addressOf(c.req.raw)))!;
      await linksOf(c, unwrap).store(
        c.req.param('id'),
        await c.req.arrayBuffer(),
        maker,
        perDayOf(c.env),
      );
      return c.body(null, 204);
    })
    .get(LINK, async (c) => {
      const body = await linksOf(c).read(c.req.param('id'));
      if (!body) throw new Refused('route-not-found', 'This link has expired, or was never made');
      return c.body(body, 200, { 'Content-Type': 'application/octet-stream' });
    })
    .onError((error) => refusalResponse(toRefusalInfo(error, 'transfer')));
}
