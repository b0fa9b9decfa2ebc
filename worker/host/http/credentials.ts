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

/**
 * What a seat keeps of a join's credentials. `secret` is the host's own for this join. Its hash is
 * kept even beside the author's, which need not differ between joins, to tell a repeated request.
 */
export async function credentialsFor(
  c: Context<HttpEnv>,
  body: RequestBody,
  secret: string,
): Promise<Pick<Occupant, 'credentials' | 'credentialsHash'>> {
  const { generateCredentials, authenticateCredentials, env } = c.env;
  const credentialsHash = await hashCredentials(secret);
  if (!generateCredentials)
    return { credentialsHash, credentials: authenticateCredentials && secret };
  const pending = generateCredentials(joinContextOf(c, body), env);
  const credentials: unknown = await withTimeout(pending, 'generateCredentials', HOOK_TIMEOUT_MS);
  const fits = typeof credentials === 'string' && credentials.length <= MAX_CREDENTIALS_LENGTH;
  if (fits && credentials !== '') return { credentialsHash, credentials };
  throw new Error(
    `generateCredentials must give a string of 1 to ${MAX_CREDENTIALS_LENGTH} characters`,
  );
}
