// A page as it is written for the stock server: boardgame.io's `<Lobby>`, and nothing of Tavolo's
// but the rules of a game.

import { Lobby, type BoardProps } from 'boardgame.io/react';
import { createElement as h, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Ringo } from '../../../games';

function Board({ G, ctx, playerID, moves, log, isConnected, ...chat }: BoardProps) {
  const made = log.filter(({ action }) => action.type === 'MAKE_MOVE').length;
  const play = () => moves.move(...Ringo.ai.enumerate(G, ctx, playerID!)[0].args);
  return h(
    'main',
    null,
    h('output', null, `${isConnected ? 'online' : 'offline'}, ${made} moves`),
    h('button', { onClick: play }, 'Move'),
    h('button', { onClick: () => chat.sendChatMessage('Ciao') }, 'Greet'),
    chat.chatMessages.map(({ id, sender, payload }) =>
      h('li', { key: id }, `${sender}: ${payload}`),
    ),
  );
}

const server = new URLSearchParams(location.search).get('server')!;
const lobby = h(Lobby, {
  gameServer: server,
  lobbyServer: server,
  gameComponents: [{ game: Ringo, board: Board }],
  // The lobby's list is empty while it refreshes, and a click then would fail.
  refreshInterval: 3_600_000,
});
createRoot(document.getElementById('app')!).render(h(StrictMode, null, lobby));
