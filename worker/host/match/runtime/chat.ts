// A match's chat. It is kept beside the match, in a row of its own, so a line is not a commit.

import type { PlayerID } from 'boardgame.io';
import type { ChatFrame, ChatLine, ServerFrame } from '../../../../protocol/frames';
import { seatNow } from '../../../../protocol/table';
import { withLeaverNamed, withLine } from '../core/chat';
import { occupantOf, type MatchHeader } from '../core/model';
import { chargeChatLine } from './allowances';
import { Listeners } from './events';
import type { Room } from './room';
import type { Store } from './store';

export class Chat {
  readonly listeners = new Listeners<ChatLine>();
  readonly #room: Room;
  readonly #store: Store;

  constructor(room: Room, store: Store) {
    this.#room = room;
    this.#store = store;
  }

  lines(): ChatLine[] {
    return this.#store.chat().lines;
  }

  /** Stores a line, sends it and announces it. */
  say(sender: PlayerID, frame: ChatFrame): void {
    const { matchID, settings, presence } = this.#room;
    this.#room.requireMatch();
    chargeChatLine(matchID, sender, settings.limits);
    const chat = withLine(this.#store.chat(), sender, frame, settings.limits);
    if (!chat) return;
    this.#store.saveChat(chat);
    const said: ServerFrame = { type: 'chat', line: chat.lines.at(-1)! };
    presence.prepare(() => said)();
    this.listeners.emit(said.line, matchID);
  }

  /** Puts a person's name on their lines, before they leave the seat. Tells whether they had any. */
  nameLeaver(header: MatchHeader, seat: PlayerID): boolean {
    const chat = withLeaverNamed(this.#store.chat(), seat, occupantOf(header, seat)?.name);
    if (chat) this.#store.saveChat(chat);
    return chat !== undefined;
  }

  /** For a start with fewer seats: the lines of those who move go with them. */
  moveSeats(header: MatchHeader): void {
    const chat = this.#store.chat();
    if (chat.lines.every(({ sender }) => occupantOf(header, sender))) return;
    const lines = chat.lines.map((line) => ({ ...line, sender: seatNow(header, line.sender) }));
    this.#store.saveChat({ ...chat, lines });
  }
}
