/**
 * boardgame.io's debug panel works only on a `Client`, which the site otherwise has no use for.
 * This one is a stand-in: its store shows the session's history, and whatever the panel dispatches
 * goes to the session instead of the store. The workarounds for the panel's habits are in this
 * folder, but for the patch that suits it to the security policy: cli/site/strict-debug-panel.ts.
 */
import { effect } from '@preact/signals';
import type { ActionShape } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import { Transport } from 'boardgame.io/internal';
import type { Position, TableGame } from '../../games/traits';
import { asJson } from '../../protocol/json';
import type { HistoryStep } from '../session/history';
import { mySeatToMove, type Session } from '../session/session';
import type { BotRun } from './bot-run';
import { PanelLog } from './panel-log';
import { withSavedPosition } from './saved-position';

// boardgame.io does not export these types by name.
type PanelClient = ReturnType<typeof Client<unknown>>;
type PanelOptions = Exclude<Parameters<typeof Client>[0]['debug'], boolean | undefined>;

type PanelAction = ActionShape.MakeMove | ActionShape.GameEvent;

export interface PanelSettings {
  debug: PanelOptions;
  bot: BotRun;
  /** Called with a move or an event that was typed. Returns whether it may be played. */
  onTyped(): boolean;
  onReset(): void;
  /** Called with what Save left in the browser's storage, in any game. */
  onRestore(saved: unknown): void;
}

/** Makes the panel take its client for an online one, which turns off the AI tab. */
class IdleTransport extends Transport {
  connect(): void {}
  disconnect(): void {}
  sendAction(): void {}
  sendChatMessage(): void {}
  requestSync(): void {}
  updateMatchID(): void {}
  updatePlayerID(): void {}
  updateCredentials(): void {}
}

/** A view that throws, as many do for a spectator, shows its error in place of `G`. */
function showingErrors<Args extends unknown[]>(view: (...args: Args) => unknown): typeof view {
  return (...args) => {
    try {
      return view(...args);
    } catch (error) {
      return { playerView: String(error) };
    }
  };
}

/** A client that holds the whole state, and shows the view of the seat chosen in the panel. */
function wholeStateClient(session: Session, { debug, bot }: PanelSettings): PanelClient {
  const { ai, setup, playerView } = session.game;
  const { setupData } = session.record();
  const game: TableGame = {
    ...session.game,
    // A client sets a game up as it is made, and passes no `setupData`.
    setup: setup && ((context) => setup(context, setupData)),
    playerView: playerView && showingErrors(playerView),
    ai: ai?.enumerate && { ...ai, enumerate: bot.watch(ai.enumerate) },
  };
  const client = Client<unknown>({ game, numPlayers: session.players.length, debug });
  client.playerID = null;
  return client;
}

/** A client for steps that are already somebody's view. */
function viewClient({ game, mySeats }: Session, { debug }: PanelSettings): PanelClient {
  const multiplayer = (options: ConstructorParameters<typeof Transport>[0]): Transport =>
    new IdleTransport(options);
  const client = Client<unknown>({ game: { ...game }, playerID: mySeats[0], multiplayer, debug });
  // The host takes moves only for this page's seat, so the panel's seat buttons do nothing.
  client.updatePlayerID = () => {};
  return client;
}

/** Keeps the board and the panel on one step, whichever of them moves. Returns how to end that. */
function shareCursor(client: PanelClient, { cursor }: Session, log: PanelLog): () => void {
  // It has the other name after boardgame.io 0.50.2.
  const method = (
    'previewState' in client ? 'previewState' : 'overrideGameState'
  ) as 'overrideGameState';
  const showInPanel = client[method].bind(client);
  let pointedAt: HistoryStep | undefined;
  // The Log tab shows an earlier state through this method, and `null` returns to the present.
  client[method] = (state: Position | null) => {
    cursor.preview.value = pointedAt = state ? log.stepOf(state) : undefined;
  };
  return effect(() => {
    showInPanel(cursor.atPresent.value ? null : cursor.shown.value);
    // The replay has been moved on. Escape is the only way to make the tab let go of its pinned entry.
    if (!cursor.preview.value && pointedAt)
      dispatchEvent(new KeyboardEvent('keydown', { keyCode: 27 }));
  });
}

/** Mounts the panel for a session, until `closed` is aborted. */
export function mountPanel(session: Session, settings: PanelSettings, closed: AbortSignal): void {
  const { history, cursor } = session;
  const { bot } = settings;
  const client = (session.wholeState?.() ? wholeStateClient : viewClient)(session, settings);
  const log = new PanelLog(session);
  const dispatchToStore = client.store.dispatch;
  let botRefusedAt: HistoryStep | undefined;

  function showHistory(): void {
    const { G, ctx, plugins = {}, stateID } = history.latest.value;
    const view = { G, ctx, plugins, _stateID: stateID, _undo: [], _redo: [] };
    // A copy, because the AI tab's reducer writes into the state.
    const state = asJson(session.wholeState?.() ?? view);
    dispatchToStore({
      type: 'SYNC',
      clientOnly: true,
      state,
      initialState: state,
      log: log.entries(),
    });
  }

  function play({ type, payload }: PanelAction, playerID: string): void {
    const { type: name, args = [] } = payload;
    const kind = type === 'MAKE_MOVE' ? 'move' : 'event';
    session.play({ type: kind, name, args: Array.isArray(args) ? args : [args], playerID });
  }

  function playForBot(action: PanelAction, search: unknown): void {
    bot.noteWork();
    if (bot.stopped) return;
    const before = history.latest.value;
    play(action, action.payload.playerID);
    if (history.latest.value !== before) {
      log.searches.set(history.latest.value, search);
      return showHistory();
    }
    // One refusal may be of a move that was thought out for an earlier step.
    if (botRefusedAt === before) bot.stop();
    botRefusedAt = before;
  }

  function handlePlay(action: PanelAction): void {
    const { payload } = action;
    // Only the AI tab adds this field.
    if ('metadata' in payload) playForBot(action, payload.metadata);
    // With no seat chosen the panel names the current player, who in a stage may not be active.
    else if (settings.onTyped())
      play(action, client.playerID ?? mySeatToMove(session) ?? payload.playerID);
  }

  client.store.dispatch = (action) => {
    if (closed.aborted) return action;
    if (action.type === 'MAKE_MOVE' || action.type === 'GAME_EVENT')
      handlePlay(action as PanelAction);
    if (action.type === 'RESET') settings.onReset();
    if (action.type === 'SYNC') settings.onRestore((action as ActionShape.Sync).state);
    return action;
  };
  client.getState = withSavedPosition(session, client.getState.bind(client));

  const unsubscribe = history.steps.subscribe(showHistory);
  const stopSharing = shareCursor(client, session, log);
  client.start();
  closed.addEventListener('abort', () => {
    bot.stop();
    unsubscribe();
    stopSharing();
    client.stop();
    cursor.preview.value = undefined;
  });
}
