/** A GET, or with a body a POST. `body` in the reply is absent for a refusal, which is prose. */
export async function request(url: string, body?: unknown, headers: Record<string, string> = {}) {
  const init = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(url, { ...init, headers });
  const text = await response.text();
  return {
    status: response.status,
    code: response.headers.get('Tavolo-Code'),
    allowedOrigin: response.headers.get('Access-Control-Allow-Origin'),
    body: response.ok ? JSON.parse(text) : undefined,
  };
}

/** The JSON of a request that must succeed. */
export async function json(url: string, body?: unknown) {
  const reply = await request(url, body);
  if (reply.status !== 200) throw new Error(`${url} answered ${reply.status} ${reply.code}`);
  return reply.body;
}
