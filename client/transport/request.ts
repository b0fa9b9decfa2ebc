/** An HTTP request to the host, its refusals, and trying it again. */
import { CODE_HEADER, PROBLEM_HEADER, type RefusalCode } from '../../protocol/refusals';

const TIMEOUT_MS = 15_000;

/** The wait before each further try of a request that is safe to repeat. */
const RETRY_DELAYS_MS = [300, 1000, 3000];

/** Rather than keep a person waiting longer than this for one try, the request fails. */
const MAX_RETRY_DELAY_MS = 3000;

export class RefusedRequest extends Error {
  constructor(
    readonly code: RefusalCode,
    /** The least wait before another try is of any use. */
    readonly retryAfterMs: number,
    readonly problem: string | null,
  ) {
    super(code);
  }
}

/** Why a request failed. A failure that is no refusal means that the host was not reached. */
export function refusalCodeOf(error: unknown): RefusalCode {
  return error instanceof RefusedRequest ? error.code : 'offline';
}

// Not boardgame.io's LobbyClient, which hides the header with the refusal's code and would add to
// the home page's first load.
export async function request<Reply>(path: string, body?: object, headers = {}): Promise<Reply> {
  const response = await fetch(path, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    headers: { ...(body && { 'Content-Type': 'application/json' }), ...headers },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
  if (!response.ok) throw refusalOf(response);
  return (await response.json()) as Reply;
}

export function refusalOf(response: Response): RefusedRequest {
  const code = response.headers.get(CODE_HEADER) as RefusalCode | null;
  const problem = response.headers.get(PROBLEM_HEADER);
  return new RefusedRequest(code ?? 'unavailable', retryAfterMsOf(response), problem);
}

/** A 429 that names no time is Cloudflare's, for a plan that is used up until the next day. */
function retryAfterMsOf({ status, headers }: Response): number {
  return status === 429 ? Number(headers.get('Retry-After')) * 1000 || Infinity : 0;
}

/** Whether the host is out of reach for now. It may have carried out this try, or an earlier one. */
export function isOutage(error: unknown): boolean {
  return ['offline', 'unavailable', 'too-many-requests'].includes(refusalCodeOf(error));
}

export async function withRetries<Reply>(send: () => Promise<Reply>): Promise<Reply> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await send();
    } catch (error) {
      const waitMs = Math.max(delayMs, error instanceof RefusedRequest ? error.retryAfterMs : 0);
      if (!isOutage(error) || !navigator.onLine || waitMs > MAX_RETRY_DELAY_MS) throw error;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
  return send();
}

/** A new idempotency key. Not `crypto.randomUUID`, which plain http lacks. */
export function newRequestKey(): string {
  return crypto.getRandomValues(new Uint32Array(5)).join('-');
}
