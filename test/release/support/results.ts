import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** Stands in for the service to which `custom-host.js` posts each result. It answers `status`. */
export async function startResults(status: number) {
  const events = [];
  const server = createServer(async (request, response) => {
    events.push(await json(request));
    response.writeHead(status, { Connection: 'close' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, events, stop: () => void server.close() };
}
