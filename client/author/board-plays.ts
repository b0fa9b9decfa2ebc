// How the calls of a board on boardgame.io's props become plays.

import { effect } from '@preact/signals';
import type { PlayerID } from 'boardgame.io';
import type { OnlineSession } from '../session/online-session';
import { actingSeat, playInOneGo, type BoardAction, type Session } from '../session/session';

export function asOnline(session: Session): OnlineSession | undefined {
  // Not `instanceof`, which would make a local game load the code of an online one.
  return 'connection' in session ? (session as OnlineSession) : undefined;
}

/** Without the click that a move or an event is called with, where it is itself the handler. */
export function withoutDomEvents(args: unknown[]): unknown[] {
  // Not `instanceof`, since a board has a window of its own, and React has events of its own.
  return args.filter((arg) => typeof Object(arg).preventDefault !== 'function');
}

function isOpening(session: Session): boolean {
  const online = asOnline(session);
  if (!online) return false;
  const { connection, table } = online;
  return (
    !online.snapshot() || connection.value === 'connecting' || table.value.status === 'waiting'
  );
}

/**
 * Makes the function that plays for a board, until `stop`. The board is drawn before the socket is
 * open and the table is full, and one that moves by itself, as in rolling dice, does so only once.
 * So what it asks for until then is held, and played if it is still that seat's move in that state.
 */
export function boardPlayer(session: Session): {
  play: (action: BoardAction) => void;
  stop: () => void;
} {
  const playNow = playInOneGo(session);
  /** By name, since a board that sees nothing come of a move may ask for it at each drawing. */
  const held = new Map<string, { action: BoardAction; at: string }>();
  const moment = (): string => `${actingSeat(session)}/${session.history.latest.value.stateID}`;

  const stop = effect(() => {
    if (!session.ready || held.size === 0) return;
    const due = [...held.values()].filter(({ at }) => at === moment());
    held.clear();
    for (const { action } of due) playNow(action);
  });

  function play(action: BoardAction): void {
    if (!isOpening(session)) playNow(action);
    else held.set('name' in action ? action.name : action.type, { action, at: moment() });
  }
  return { play, stop };
}

/**
 * Makes a listener for the capture of clicks. On a shared device, the first click of a double click
 * may end a turn, and the second must not then act for the next player.
 */
export function doubleClickGuard(viewer: () => PlayerID | null): (click: MouseEvent) => void {
  let clicker: PlayerID | null | undefined;
  return (click) => {
    if (click.detail < 2) clicker = viewer();
    if (clicker === viewer()) return;
    click.preventDefault();
    click.stopPropagation();
  };
}
