/**
 * boardgame.io's debug panel works only on a `Client`, which the site otherwise has no use for.
 * This one is a stand-in: its store shows the session's history, and whatever the panel dispatches
 * goes to the session instead of the store. Every workaround for the panel's habits is in this folder.
 */
import type { ActionShape, LogEntry } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import { Transport } from 'boardgame.io/internal';
import type { Position, TableGame } from '../../games/traits';
import { asJson } from '../../protocol/json';
import type { Step } from '../../protocol/record';
import type { HistoryStep } from '../session/history';
import type { Session } from '../session/session';

// boardgame.io does not export these types by name.
type PanelClient = ReturnType<typeof Client<unknown>>;
export type PanelOptions = Exclude<Parameters<typeof Client>[0]['debug'], boolean | undefined>;

type PanelAction = ActionShape.MakeMove | ActionShape.GameEvent;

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

function localClient(session: Session, debug: PanelOptions, closed: AbortSignal): PanelClient {
  const { ai, setup } = session.game;
  const { setupData } = session.record();
  const game: TableGame = {
    ...session.game,
    // A client sets a game up as it is made, and passes no `setupData`.
    setup: setup && ((context) => setup(context, setupData)),
    // Simulate has no stop button. It ends when its bot finds no move.
    ai: ai && { ...ai, enumerate: (...args) => (closed.aborted ? [] : ai.enumerate(...args)) },
  };
  return Client<unknown>({ game, numPlayers: session.players.length, debug });
}

function onlineClient({ game, mySeats }: Session, debug: PanelOptions): PanelClient {
  const multiplayer = (options: ConstructorParameters<typeof Transport>[0]): Transport =>
    new IdleTransport(options);
  const client = Client<unknown>({ game, playerID: mySeats[0], multiplayer, debug });
  // The host takes moves only for this page's seat, so the panel's seat buttons do nothing.
  client.updatePlayerID = () => {};
  return client;
}

/**
 * Mounts the panel for a session, until `closed` is aborted. `parseRestored` checks the state that
 * Restore brings from browser storage, which may have been saved in any game.
 */
export function mountPanel(
  session: Session,
  debug: PanelOptions,
  parseRestored: (state: unknown) => Step | undefined,
  closed: AbortSignal,
): void {
  const { history, cursor } = session;
  const client = session.restartFrom
    ? localClient(session, debug, closed)
    : onlineClient(session, debug);
  const dispatchToStore = client.store.dispatch;
  /** The log entries of the panel's own actions, which may be events or hold MCTS's search tree. */
  const ownEntries = new WeakMap<HistoryStep, LogEntry>();

  function showHistory(): void {
    const snapshot = session.snapshot();
    if (!snapshot) return;
    const own = history.steps.value.flatMap((step) => ownEntries.get(step) ?? []);
    const others = snapshot.log.filter(
      (entry) => !own.some(({ _stateID }) => _stateID === entry._stateID),
    );
    const log = [...others, ...own].toSorted((a, b) => a._stateID - b._stateID);
    // Copies, because the Log tab replays with a reducer that writes into the state.
    const { state, initialState } = asJson({ ...snapshot, log: undefined });
    dispatchToStore({ type: 'SYNC', clientOnly: true, state, initialState, log });
  }

  function play(action: PanelAction): void {
    const { type: name, args = [], playerID } = action.payload;
    const before = history.latest.value;
    session.play({ type: action.type === 'MAKE_MOVE' ? 'move' : 'event', name, args, playerID });
    // Online, the log is the host's.
    if (!session.restartFrom || history.latest.value === before) return;
    const { turn, phase } = before.ctx;
    ownEntries.set(history.latest.value, { action, _stateID: before.stateID, turn, phase });
    showHistory();
  }

  client.store.dispatch = (action) => {
    if (closed.aborted) return action;
    if (action.type === 'MAKE_MOVE' || action.type === 'GAME_EVENT') play(action as PanelAction);
    if (action.type === 'RESET') session.restartFrom?.(history.steps.value[0]);
    if (action.type === 'SYNC') {
      const restored = parseRestored((action as ActionShape.Sync).state);
      if (restored) session.restartFrom?.(restored);
    }
    return action;
  };

  // The Log tab shows an earlier state through this method, and `null` returns to the present.
  const overrideGameState = client.overrideGameState.bind(client);
  client.overrideGameState = (state: Position | null) => {
    overrideGameState(state);
    cursor.preview.value = state ?? undefined;
  };

  const unsubscribe = history.steps.subscribe(showHistory);
  client.start();
  closed.addEventListener('abort', () => {
    unsubscribe();
    client.stop();
    cursor.preview.value = undefined;
  });
}
