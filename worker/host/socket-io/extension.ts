// What stock clients need of the match objects. A match takes the sockets of gateways. An object of
// the same class, under a name that no match has, keeps polling sessions, so that they need no binding.
//
// The calls are made across a deploy, so they never change: see ../rpc.ts.

import type { AttachedMatch, Extension } from '../extension';
import { roomOf } from '../match/runtime/extensions';
import { addressOf } from '../quota';
import { stubOf, unwrap, type Stub } from '../rpc';
import type { HostEnv } from '../settings';
import { encodeForGateway } from './events';
import { GATEWAY } from './link';
import { PollingSessions } from './polling';

function attach(match: AttachedMatch) {
  const room = roomOf(match);
  const { connections } = room;
  const sessions = new PollingSessions(room.settings);
  connections.addFormat(GATEWAY, (frame) => encodeForGateway(frame, room));
  return {
    // A gateway says hello at once, so it is told only then if there is no match.
    fetch: (request: Request) => connections.accept(addressOf(request), GATEWAY),
    openSession: (address: string) => sessions.open(address),
    postToSession: (sid: string, payload: string) => sessions.require(sid).post(payload),
    pollSession: (sid: string) => sessions.require(sid).poll(),
    probeSession: (sid: string) => sessions.require(sid).probe(),
    handOverSession: (sid: string) => sessions.require(sid).handOver(),
    printLine: (line: string) => console.warn(line),
  };
}

type GatewayCalls = ReturnType<typeof attach>;

export const gatewayExtension: Extension<HostEnv, GatewayCalls> = {
  name: GATEWAY,
  attach,
  calls: [
    'openSession',
    'postToSession',
    'pollSession',
    'probeSession',
    'handOverSession',
    'printLine',
  ],
};

/**
 * The object that keeps a client's session. Clients share one, since an object that is awake is
 * billed by the second, but each continent has its own, since they wait for it.
 */
export function sessionsFor(request: Request, env: HostEnv): Stub<GatewayCalls> {
  const { continent = '' } = (request.cf ?? {}) as { continent?: string };
  return stubOf(env.MATCHES, `socket.io/${continent}`, unwrap);
}
