// Request bodies: their size limit, and the encodings that the Lobby API accepts.

import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { parseJson, tooLarge } from '../input';
import { Refused } from '../refused';
import type { Settings } from '../settings';

export type HttpEnv = { Bindings: Settings };

export type RequestBody = Record<string, unknown>;

/**
 * Refuses a body of more than `messageBytes`. Hono goes by `Content-Length`, to which the runtime
 * holds a request. It reads a body without one, such as a chunked body, only as far as the limit.
 */
export const limitBody: MiddlewareHandler<HttpEnv> = (c, next) => {
  const { limits } = c.env;
  const onError = () => {
    throw tooLarge(limits);
  };
  return bodyLimit({ maxSize: limits.messageBytes, onError })(c, next);
};

/**
 * Reads JSON or a form, as the stock server does, and also JSON that `curl -d` labelled as a form.
 * An empty body has no fields. The route must run `limitBody` first.
 */
export async function readBody(c: Context<HttpEnv>): Promise<RequestBody> {
  const text = (await c.req.text()).trim();
  const isForm = c.req.header('Content-Type')?.includes('x-www-form-urlencoded');
  if (text === '' || (isForm && !text.startsWith('{'))) {
    return Object.fromEntries(new URLSearchParams(text));
  }
  const body = parseJson(text, c.env.limits);
  if (typeof body === 'object' && body !== null) return body as RequestBody;
  throw new Refused('malformed', 'The body must be a JSON object');
}

/** Behind the assets' router, workerd reports a body that was left unread as an uncaught error. */
export const discardUnreadBody: MiddlewareHandler<HttpEnv> = async (c, next) => {
  await next();
  if (c.req.raw.bodyUsed) return;
  const read = async () => {
    await c.req.arrayBuffer();
  };
  await limitBody(c, read).catch(() => {});
};
