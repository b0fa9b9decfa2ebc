// A viewer's boardgame.io client, connected to the host as any other is.

import type { ActionShape, Game } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import { asJson } from '../../../protocol/json';
import { WorkerTransport, type Multiplayer } from '../../transport';
import { config, isFramed, notice, reportError } from './page';

type ClientOptions = Parameters<typeof Client>[0];
export type ViewerClient = ReturnType<typeof Client<unknown>>;

const PLAYS = ['MAKE_MOVE', 'GAME_EVENT', 'UNDO', 'REDO'];

/**
 * A client runs a move on its own view before it sends it, and would send nothing if that threw.
 * This reports the error and lets the move go, so that the host's answer is seen too.
 */
function sendingDespiteErrors(inner: Multiplayer['enhancer']): Multiplayer['enhancer'] {
  return (createStore) => (reducer, initialState) =>
    inner(createStore)((state, action) => {
      try {
        return reducer(state, action);
      } catch (error) {
        if (action.type !== 'MAKE_MOVE') throw error;
        const { type: name, args, playerID } = (action as unknown as ActionShape.MakeMove).payload;
        reportError('prediction', error, { type: 'move', name, args: asJson(args), playerID });
        return { ...state, deltalog: [] } as ReturnType<typeof reducer>;
      }
    }, initialState);
}

export function createClient(game: Game, debug: ClientOptions['debug']): ViewerClient {
  /** The earlier step at which the host has last refused a play, and its words. */
  let earlier: { stateID?: number; message: string } | undefined;
  const multiplayer = WorkerTransport({
    server: location.origin,
    // The workbench hears of a refused play from the host, with its place in the source.
    onRefusal({ code, message }) {
      if (code === 'not-started') earlier = { stateID: client.getState()?._stateID, message };
      if (!isFramed || !client.getState() || code === 'offline' || code === 'not-started')
        notice.value = message;
    },
  });
  const client = Client<unknown>({
    game,
    multiplayer,
    enhancer: sendingDespiteErrors(multiplayer.enhancer),
    matchID: config.key,
    playerID: config.playerID,
    credentials: config.key,
    debug,
  });

  // A board that moves by itself would try again each time that its move was taken back.
  const { dispatch } = client.store;
  client.store.dispatch = (action) => {
    if (!PLAYS.includes(action.type)) return dispatch(action);
    if (!earlier || earlier.stateID !== client.getState()?._stateID) return dispatch(action);
    notice.value = earlier.message;
    return action;
  };
  return client;
}
