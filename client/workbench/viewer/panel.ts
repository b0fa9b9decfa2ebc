// boardgame.io's debug panel. It has a frame to itself, so its hotkeys act only while it has the focus.

import type { Game, State } from 'boardgame.io';
import { Debug } from 'boardgame.io/debug';
import { asJson } from '../../../protocol/json';
import { createClient } from './client';
import { frameOf, post } from './messages';
import { viewer } from './page';

export function startPanel(game: Game): ReturnType<typeof createClient> {
  const client = createClient(game, { impl: Debug });
  // Each seat has its own credentials, so the workbench opens that seat's panel.
  client.updatePlayerID = (seat) => post(parent, { type: 'debug', viewer: seat ?? 'spectator' });

  // The Log tab shows an earlier state through this method.
  const overrideGameState = client.overrideGameState.bind(client);
  client.overrideGameState = (state: State | null) => {
    overrideGameState(state);
    post(frameOf(viewer), { type: 'preview', state: asJson(state) });
  };

  // The panel cannot be drawn without a state, so it is mounted only when one has come.
  const { debugOpt } = client;
  Object.assign(client, { debugOpt: false });
  const unsubscribe = client.subscribe((state) => {
    if (!state) return;
    unsubscribe();
    Object.assign(client, { debugOpt });
    client['manager'].register(client);
  });
  return client;
}
