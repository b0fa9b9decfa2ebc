/** Makes the props that boardgame.io's own React client gives a board. */
import type { ChatMessage } from 'boardgame.io';
import { ProcessGameConfig } from 'boardgame.io/internal';
import { useContext, useEffect, useMemo, useState } from 'preact/hooks';
import { openEvents } from '../../games/events';
import { asJson } from '../../protocol/json';
import type { BoardProps } from '../games/contract';
import { SessionContext } from '../match-view/context';
import { nameOf } from '../match-view/names';
import type { HistoryStep } from '../session/history';
import type { BoardAction, Session } from '../session/session';
import { asOnline, boardPlayer, withoutDomEvents } from './board-plays';
import type { StockProps } from './frame/protocol';

function makeActions(
  { game }: Session,
  play: (action: BoardAction) => void,
): Pick<StockProps, 'moves' | 'events' | 'undo' | 'redo'> {
  const dispatchers = (type: 'move' | 'event', names: string[]): StockProps['moves'] =>
    Object.fromEntries(
      names.map((name) => [
        name,
        (...args) => play({ type, name, args: asJson(withoutDomEvents(args)) }),
      ]),
    );
  // A copy: boardgame.io writes its defaults into the game.
  const { moveNames } = ProcessGameConfig({ ...game });
  return {
    moves: dispatchers('move', moveNames),
    events: dispatchers('event', openEvents(game)),
    undo: () => play({ type: 'undo' }),
    redo: () => play({ type: 'redo' }),
  };
}

/** The table's own chat. In a local game, lines last as long as the page. */
function useChat(session: Session): Pick<StockProps, 'chatMessages' | 'sendChatMessage'> {
  const [said, setSaid] = useState<ChatMessage[]>([]);
  const chat = asOnline(session)?.chat;
  return {
    chatMessages: chat?.lines.value ?? said,
    sendChatMessage(payload: unknown) {
      const sender = session.viewer;
      if (sender === null) return;
      if (chat) chat.say(payload);
      else setSaid((lines) => [...lines, { id: `${lines.length}`, sender, payload }]);
    },
  };
}

export function useStockProps({ position, active }: BoardProps<unknown>): StockProps {
  const session = useContext(SessionContext)!;
  const online = asOnline(session);
  const player = useMemo(() => boardPlayer(session), [session]);
  useEffect(() => player.stop, [player]);
  const step = position as HistoryStep;
  const { G, ctx, plugins = {}, stateID } = step;
  return {
    G,
    ctx,
    plugins,
    _stateID: stateID,
    log: useMemo(() => session.logTo(step), [step]),
    playerID: session.viewer,
    isActive: active,
    isMultiplayer: true,
    isConnected: !online || online.connection.value === 'open',
    matchID: online?.table.value.matchID ?? 'default',
    matchData: session.players.map(({ name, free, connected }, id) => ({
      id,
      name: free ? undefined : name || nameOf(session, `${id}`),
      isConnected: connected ?? !free,
    })),
    ...useMemo(() => makeActions(session, player.play), [player]),
    ...useChat(session),
    // A match that others play in cannot be started again from a board.
    reset() {},
  };
}
