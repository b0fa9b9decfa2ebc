import type { Client } from 'boardgame.io/client';
import {
  MatchTransport,
  type ClientOptions,
  type WorkerTransportOptions,
} from './transport/match-transport';
import type { ConnectionState } from './transport/match-socket';

export { timeLeftMs } from '../protocol/table';
export { MatchTransport, type ConnectionState, type WorkerTransportOptions };

type Enhancer = NonNullable<Parameters<typeof Client>[0]['enhancer']>;

export interface Multiplayer {
  (clientOptions: ClientOptions): MatchTransport;
  /** The transport of the `Client` that was last made with this. */
  transport?: MatchTransport;
  /** For the `Client`'s `enhancer` option: undoes the debug panel's reset and restore at once. */
  enhancer: Enhancer;
}

/** Gives a boardgame.io `Client` its `multiplayer` option. */
export function WorkerTransport(options: WorkerTransportOptions): Multiplayer {
  const multiplayer: Multiplayer = (clientOptions) =>
    (multiplayer.transport = new MatchTransport(options, clientOptions));

  // The client does not tell its transport of a reset or a restore, so they are caught in the store.
  // A restore is a SYNC, which differs from the transport's own by having no log.
  multiplayer.enhancer = (createStore) => (reducer, initialState) =>
    createStore((state, action) => {
      const fromPanel =
        action.type === 'RESET' || (action.type === 'SYNC' && !Reflect.get(action, 'log'));
      if (!fromPanel) return reducer(state, action);
      queueMicrotask(() => multiplayer.transport?.requestSync());
      return state as ReturnType<typeof reducer>;
    }, initialState);

  return multiplayer;
}
