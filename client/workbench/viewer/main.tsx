// The page of one seat or of the spectator: in a frame of the workbench, or on a phone.

import './viewer.css';
import { useSignal } from '@preact/signals';
import type { Game } from 'boardgame.io';
import type { ComponentType, VNode } from 'preact';
// Not from `preact`: loading this is what gives a board React's event names and style units.
import { render } from 'preact/compat';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { createClient, type ViewerClient } from './client';
import { onFrameMessage } from './messages';
import { followWorkbench, isFramed, notice, reconnect, reportError } from './page';
import { startPanel } from './panel';

type Board = ComponentType<object>;

/** What boardgame.io's React client gives a board, beside the state. */
const CLIENT_PROPS = [
  'moves',
  'events',
  'matchID',
  'reset',
  'undo',
  'redo',
  'matchData',
  'sendChatMessage',
  'chatMessages',
  'credentials',
] as const;

function Viewer({ client, Board }: { client: ViewerClient; Board: Board }): VNode {
  const state = useSignal(client.getState());
  const [error, retry] = useErrorBoundary((thrown) => reportError('board', thrown));
  useEffect(
    () =>
      client.subscribe((next) => {
        if (next?._stateID !== state.peek()?._stateID) notice.value = undefined;
        state.value = next;
        // The board may be able to draw this state, if not the last.
        retry();
      }),
    [client],
  );

  const props = {
    ...state.value,
    ...Object.fromEntries(CLIENT_PROPS.map((name) => [name, client[name]])),
    playerID: client.playerID ?? null,
    isMultiplayer: true,
  };
  const isCutOff = !isFramed && state.value?.isConnected === false;
  const message = isCutOff ? 'Reconnecting…' : notice.value;
  return (
    <>
      <div class="bgio-client">{state.value && !error && <Board {...props} />}</div>
      {message && (
        <button class="viewer-notice" aria-live="polite" onClick={() => (notice.value = undefined)}>
          {message}
        </button>
      )}
    </>
  );
}

/** The panel's page does not load the board, which may add styles as it loads. */
export async function startViewer(game: Game, loadBoard: () => Promise<Board>): Promise<void> {
  const isPanel = location.search === '?panel';
  // Before the board loads, so that a page whose board is broken still follows the next save.
  if (!isFramed) followWorkbench();
  const Board = isPanel ? undefined : await loadBoard();
  const client = isPanel ? startPanel(game) : createClient(game, false);
  client.start();
  if (Board) render(<Viewer client={client} Board={Board} />, document.body);

  onFrameMessage((message) => {
    if (message.type === 'online') reconnect();
    if (message.type === 'preview') client.overrideGameState(message.state);
  });
}
