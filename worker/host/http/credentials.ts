// The credentials that a join is given: the host's own, or those of the author's `generateCredentials`.

import type { Context } from 'hono';
import { HOOK_TIMEOUT_MS, MAX_CREDENTIALS_LENGTH, type JoinContext } from '../hooks';
import type { Occupant } from '../match/core/model';
import { Refused } from '../refused';
import { withTimeout } from '../rpc';
import { hashCredentials } from '../secrets';
import type { HttpEnv, RequestBody } from './body';

function joinContextOf({ req }: Context<HttpEnv>, body: RequestBody): JoinContext {
  const headers = req.header();
  const get = (name: string) => req.header(name) ?? '';
  const request = {
    headers,
    header: headers,
    query: req.query(),
    ip: get('CF-Connecting-IP'),
    get,
  };
  return {
    ...request,
    request: { ...request, body },
    params: { name: req.param('game')!, id: req.param('id')! },
    throw(first, second = 'The host does not let you join') {
      const isStatus = typeof first === 'number' && first >= 400 && first < 600;
      const message = typeof first === 'string' ? first : second;
      throw new Refused('join-refused', message, { status: isStatus ? first : undefined });
    },
  };
}

async function generate(c: Context<HttpEnv>, body: RequestBody): Promise<string> {
  const { generateCredentials, env } = c.env;
  const pending = Promise.resolve(generateCredentials!(joinContextOf(c, body), env));
  const made: unknown = await withTimeout(pending, 'generateCredentials', HOOK_TIMEOUT_MS);
  if (typeof made === 'string' && made !== '' && made.length <= MAX_CREDENTIALS_LENGTH) return made;
  throw new Error(
    `generateCredentials must give a string of 1 to ${MAX_CREDENTIALS_LENGTH} characters`,
  );
}

/**
 * What a seat keeps of a join's credentials. `secret` is the host's own for this join. Its hash is
 * kept even beside the author's, which need not differ between joins, to tell a repeated request.
 */
export async function credentialsFor(
  c: Context<HttpEnv>,
  body: RequestBody,
  secret: string,
): Promise<Pick<Occupant, 'credentials' | 'credentialsHash'>> {
  const credentialsHash = await hashCredentials(secret);
  if (c.env.generateCredentials) return { credentialsHash, credentials: await generate(c, body) };
  return { credentialsHash, credentials: c.env.authenticateCredentials && secret };
}
