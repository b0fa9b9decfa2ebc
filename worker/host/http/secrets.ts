// Routes that ask for a secret of the Worker's environment.

import type { MiddlewareHandler } from 'hono';
import { timingSafeEqual } from 'hono/utils/buffer';
import { Refused } from '../refused';
import type { HttpEnv } from './body';

/** As on the stock server: if `API_SECRET` is set, a request must have it in `api-secret`. */
export const requireApiSecret: MiddlewareHandler<HttpEnv> = async ({ req, env }, next) => {
  const secret = env.env.API_SECRET;
  if (secret && !(await timingSafeEqual(secret, req.header('api-secret') ?? ''))) {
    throw new Refused('bad-secret', 'Invalid API secret');
  }
  return next();
};

/** Without `TAVOLO_OWNER_SECRET`, the route is not found. */
export const requireOwner: MiddlewareHandler<HttpEnv> = async (c, next) => {
  const secret = c.env.env.TAVOLO_OWNER_SECRET;
  if (!secret) return c.notFound();
  if (await timingSafeEqual(`Bearer ${secret}`, c.req.header('Authorization') ?? '')) return next();
  throw new Refused('bad-secret', 'Invalid owner secret');
};
