/** Calls a route of the site as the browser that has this cookie. */
export async function asDevice(server: string, cookie: string, path: string, body?: unknown) {
  const init = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(`${server}/api/device${path}`, { ...init, headers: { cookie } });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}
