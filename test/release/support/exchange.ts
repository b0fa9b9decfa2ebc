import { request } from './http';
import { RawSocket } from './socket';

/** A request, or what one named socket does. Ids and credentials are placeholders: `<1>`. */
export type ExchangeStep =
  | { path: string; body?: unknown; headers?: Record<string, string> }
  | { socket: string; open?: string; send?: unknown; close?: true };

const PLACEHOLDER = /<\d+>/g;

/** Carries out the steps of an exchange, for recording it and for replaying it. */
export class Exchange {
  readonly sockets = new Map<string, RawSocket>();
  /** This run's value of each placeholder. */
  readonly values = new Map<string, string>();

  constructor(readonly server: string) {}

  /** Returns the reply, if the step is a request. */
  async run(written: ExchangeStep) {
    const filled = JSON.stringify(written).replace(PLACEHOLDER, (name) => this.values.get(name)!);
    const step: ExchangeStep = JSON.parse(filled);
    if ('path' in step) return request(this.server + step.path, step.body, step.headers);
    if (step.open) this.sockets.set(step.socket, await RawSocket.open(this.server + step.open));
    if (step.send) this.sockets.get(step.socket)!.send(step.send);
    if (step.close) this.sockets.get(step.socket)!.close();
    return undefined;
  }

  /** A copy with placeholders for ids and credentials, numbered in the order of first sight. */
  withPlaceholders(value: unknown) {
    return JSON.parse(JSON.stringify(value), (key, field) => {
      if (!['matchID', 'nextMatchID', 'playerCredentials'].includes(key)) return field;
      const known = [...this.values].find(([, text]) => text === field);
      const name = known?.[0] ?? `<${this.values.size + 1}>`;
      this.values.set(name, field);
      return name;
    });
  }

  close() {
    for (const socket of this.sockets.values()) socket.close();
  }
}
