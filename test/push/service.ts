// A stand-in push service on loopback. It checks what a real one checks, then decrypts as a browser
// would, with Node's crypto and `http_ece`: none of the sender's code.

import assert from 'node:assert/strict';
import { createECDH, createPublicKey, randomBytes, verify } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import ece from 'http_ece';
import type { PushMessage } from '../../protocol/push';

const decode = (text: string) => Buffer.from(text, 'base64url');

function checkToken(header: string, publicKey: string, origin: string, now: number) {
  const [, signed, signature, k] = /^vapid t=(.+)\.([\w-]+), k=([\w-]+)$/.exec(header)!;
  assert.equal(k, publicKey);
  const [x, y] = [1, 33].map((at) => decode(k).toString('base64url', at, at + 32));
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  assert(
    verify('sha256', Buffer.from(signed), { key, dsaEncoding: 'ieee-p1363' }, decode(signature)),
  );
  const [{ alg }, { aud, exp, sub }] = signed
    .split('.')
    .map((part) => JSON.parse(decode(part).toString()));
  assert.deepEqual([alg, aud], ['ES256', origin]);
  assert(exp * 1000 > now && exp * 1000 <= now + 86_400_000, 'the token expires within a day');
  assert.match(sub, /^(https|mailto):/);
}

/** One subscription: the browser's keys, and all that was sent to it. */
export class Inbox {
  readonly #ecdh = createECDH('prime256v1');
  readonly keys = {
    p256dh: this.#ecdh.generateKeys('base64url'),
    auth: randomBytes(16).toString('base64url'),
  };
  /** Every message that arrived, whatever the answer was. */
  readonly messages: PushMessage[] = [];
  answer: number | 'never' = 201;
  retryAfter: string | undefined;
  /** The `Authorization` of each. */
  readonly tokens: string[] = [];
  /** How many requests are still waiting for an answer. */
  hanging = 0;

  constructor(
    readonly endpoint: string,
    readonly publicKey: string,
  ) {}

  /** Without the marks that isolate names. */
  get texts() {
    return this.messages.map(({ body }) => body.replaceAll(/[\u2068\u2069]/g, ''));
  }

  receive(body: Buffer) {
    const keys = { version: 'aes128gcm', privateKey: this.#ecdh, authSecret: this.keys.auth };
    this.messages.push(JSON.parse(ece.decrypt(body, keys).toString()));
  }

  respond(response: ServerResponse) {
    // A sender that followed a redirect to `/moved` would be at fault there.
    const headers = {
      Location: '/moved',
      ...(this.retryAfter && { 'Retry-After': this.retryAfter }),
    };
    if (this.answer !== 'never') {
      return void response.writeHead(this.answer, headers).end('{"reason":"StandIn"}');
    }
    this.hanging++;
    response.on('close', () => this.hanging--);
  }
}

export class PushService {
  /** Requests that a real service would have refused. A test must end with none. */
  readonly faults: unknown[] = [];
  now = () => Date.now();
  readonly #inboxes = new Map<string, Inbox>();
  readonly #server = createServer((request, response) => {
    this.#receive(request).then(
      (inbox) => inbox.respond(response),
      (fault) => {
        this.faults.push(fault);
        response.writeHead(400).end();
      },
    );
  });

  static async start() {
    const service = new PushService();
    await once(service.#server.listen(0, '127.0.0.1'), 'listening');
    return service;
  }

  get url() {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  subscribe(publicKey: string) {
    const path = `/${this.#inboxes.size}`;
    const inbox = new Inbox(this.url + path, publicKey);
    this.#inboxes.set(path, inbox);
    return inbox;
  }

  async #receive(request: IncomingMessage) {
    const { method, headers, url } = request;
    const inbox = this.#inboxes.get(url!);
    assert(inbox, `${url} is a subscription`);
    assert.deepEqual([method, headers['content-encoding']], ['POST', 'aes128gcm']);
    assert.match(headers.ttl as string, /^\d+$/);
    assert.match(headers.topic as string, /^[\w-]{1,32}$/);
    checkToken(headers.authorization!, inbox.publicKey, this.url, this.now());
    const body = await buffer(request);
    assert(body.length <= 4096);
    inbox.tokens.push(headers.authorization!);
    inbox.receive(body);
    return inbox;
  }

  async stop() {
    this.#server.closeAllConnections();
    await once(this.#server.close(), 'close');
  }
}
