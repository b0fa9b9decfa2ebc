// What the workbench's two servers share.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getMimeType } from 'hono/utils/mime';
import { WebSocketServer, type WebSocket } from 'ws';
import { UsageError } from '../usage';

/** A socket carries a viewer's frames, which the host limits further. */
const MAX_MESSAGE_BYTES = 1_000_000;

export interface Reply {
  status?: number;
  /** A file name that has the type of `body`. The default is plain text. */
  as?: string;
  body: string | Uint8Array;
}

export interface Routes {
  /** Nothing for a path that it does not have. A `UsageError` is answered with its message. */
  request(request: IncomingMessage, path: string): Promise<Reply | undefined>;
  /** What to do with the socket, or nothing to refuse it. */
  socket(request: IncomingMessage, path: string): ((socket: WebSocket) => void) | undefined;
}

export interface Listening {
  port: number;
  close(): Promise<void>;
}

/** No other page may frame a reply or load it as a script, and a viewer's key is not passed on. */
const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "frame-ancestors 'self'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

const pathOf = ({ url = '' }: IncomingMessage): string => url.split('?')[0];

function failure(error: unknown): Reply {
  if (error instanceof UsageError) return { status: 400, body: error.message };
  console.error(error);
  return { status: 500, body: 'The workbench could not do that. Its terminal says why.' };
}

function send(response: ServerResponse, { status = 200, as = '.txt', body }: Reply): void {
  const type = getMimeType(as) ?? 'application/octet-stream';
  response.writeHead(status, { ...HEADERS, 'Content-Type': type }).end(body);
}

export async function listen(routes: Routes, host: string, port: number): Promise<Listening> {
  const server = createServer(async (request, response) => {
    const reply = await routes.request(request, pathOf(request)).catch(failure);
    send(response, reply ?? { status: 404, body: 'Not found' });
  });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  server.on('upgrade', (request, stream, head) => {
    const accept = routes.socket(request, pathOf(request));
    if (accept) return sockets.handleUpgrade(request, stream, head, accept);
    stream.on('error', () => {});
    stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
  });
  await once(server.listen({ host, port }), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** A page that runs one bundle, whose files are `name`.js and as a rule `name`.css. */
export function page(
  title: string,
  name: string,
  { head = '', styles = `/${name}.css` } = {},
): Reply {
  const body = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${styles}">
${head}<script type="module" src="/${name}.js"></script>
</head>
<body></body>
</html>`;
  return { as: '.html', body };
}
