import type { Client } from 'boardgame.io/client';
import {
  MatchTransport,
  type ClientOptions,
  type Connection,
  type WorkerTransportOptions,
} from './transport/match-transport';

export { MatchTransport, type Connection, type WorkerTransportOptions };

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

  // The client tells its transport of neither action. Only the panel's SYNC comes without a log.
  multiplayer.enhancer = (createStore) => (reducer, initialState) =>
    createStore((state, action) => {
      const local =
        action.type === 'RESET' || (action.type === 'SYNC' && !Reflect.get(action, 'log'));
      if (!local) return reducer(state, action);
      queueMicrotask(() => multiplayer.transport?.requestSync());
      return state as ReturnType<typeof reducer>;
    }, initialState);

  return multiplayer;
}
