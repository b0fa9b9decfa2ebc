import type { ActionShape, State } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import type { Position } from '../../games/traits';
import type { Step } from '../../protocol/record';

// boardgame.io does not export these types by name.
export type GameClient = ReturnType<typeof Client<unknown>>;
type ClientOptions = Parameters<typeof Client<unknown>>[0];
export type DebugOptions = Exclude<ClientOptions['debug'], boolean | undefined>;

export type ClientAction = ActionShape.Any;

interface Observers {
  /** Called after each action. `subscribe` would not say which action changed the state. */
  onAction(action: ClientAction, before: State | null): void;
  /** Called on any change, with the position that the debug panel's log shows, if it does. */
  onChange(preview: Position | undefined): void;
}

/** A boardgame.io client that reports what happens in it. It is not yet started. */
export function observedClient(options: ClientOptions, observers: Observers): GameClient {
  const client = Client<unknown>({
    ...options,
    enhancer: (createStore) => (reducer, initial) => {
      const store = (options.enhancer?.(createStore) ?? createStore)(reducer, initial);
      const dispatch: typeof store.dispatch = (action) => {
        const before = store.getState() as unknown as State | null;
        const result = store.dispatch(action);
        observers.onAction(action as ClientAction, before);
        return result;
      };
      return { ...store, dispatch };
    },
  });
  // The one subscription: boardgame.io reuses ids, so a later one could be dropped by the panel.
  client.subscribe((state) => {
    // Only the log's time travel gives a state without an id.
    const travelling = state !== null && !('_stateID' in state);
    observers.onChange(travelling ? state : undefined);
  });
  return client;
}

export function moveOf({ payload }: ActionShape.MakeMove): NonNullable<Step['move']> {
  return { name: payload.type, args: payload.args as unknown[], playerID: payload.playerID };
}
