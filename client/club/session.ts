import { batch, signal } from '@preact/signals';
import {
  CLUBS_PATH,
  type Club,
  type ClubClientFrame,
  type ClubServerFrame,
  type ClubTable,
  type MemberID,
  type Membership,
} from '../../protocol/club/club';
import { patch } from '../../protocol/delta';
import { isolatedName } from '../../protocol/names';
import type { RefusalCode } from '../../protocol/refusals';
import type { Conversation } from '../chat/conversation';
import { keepUnsentChat } from '../chat/keep-chat';
import { ChatLog } from '../session/chat-log';
import { findClub, saveClub } from '../storage/clubs';
import { restoreSeats } from '../storage/seats';
import { HeartbeatSocket } from '../transport/heartbeat-socket';
import { isPageHidden, onPageEvent } from '../transport/page-events';
import { forgetClub, linkClub } from './requests';
import { text } from './text';

const GUEST: Membership = { isOrganiser: false, seats: [] };

/** Between isolates, for `WithNames`. `null` is a bot. */
export function nameIn({ members }: Club, memberID: MemberID | null): string {
  if (memberID === null) return text().bot;
  return isolatedName(members.find((each) => each.memberID === memberID)?.name ?? '');
}

/** A club as this page knows it, kept up to date by a socket. Without a key, it only looks. */
export class ClubSession {
  readonly clubID: string;
  /** Absent until the first connection, and kept through an outage. */
  readonly club = signal<Club | undefined>(undefined);
  readonly you = signal(GUEST);
  readonly here = signal<MemberID[]>([]);
  readonly connection = signal<'connecting' | 'open' | 'lost'>('connecting');
  /** Why the club closed the socket for good or, as `bad-credentials`, stopped taking the key. */
  readonly refusal = signal<RefusalCode | undefined>(undefined);
  key: string | undefined;

  readonly #chat = new ChatLog(
    (frame) => this.connection.peek() === 'open' && this.#socket?.send(frame),
  );
  readonly #stopWatchingPage = onPageEvent(() => isPageHidden() || this.#socket?.check());
  #socket: HeartbeatSocket<ClubClientFrame, ClubServerFrame> | undefined;
  #stopKeepingChat: (() => void) | undefined;
  #isLinked = false;
  /** How far the host's time is ahead of this device's. */
  #aheadMs = 0;

  constructor(clubID: string, key?: string) {
    this.clubID = clubID;
    if (!import.meta.env.PRERENDER) this.connect(key);
  }

  /** Connects with this key, in place of any earlier connection. */
  connect(key: string | undefined): void {
    this.#disconnect();
    this.key = key;
    this.#isLinked = false;
    if (key) this.refusal.value = undefined;
    const path = `${CLUBS_PATH}/${this.clubID}/socket`;
    this.#socket = new HeartbeatSocket({ server: location.origin }, path, {
      onOpen: () => this.#socket?.send({ type: 'hello', key }),
      onFrame: (frame) => batch(() => this.#receive(frame)),
      onLost: () => (this.connection.value = 'lost'),
    });
  }

  stop(): void {
    this.#disconnect();
    this.#stopWatchingPage();
  }

  serverNow(): number {
    return Date.now() + this.#aheadMs;
  }

  /** The challenges to this member. */
  get challenges(): ClubTable[] {
    const { memberID } = this.you.value;
    const tables = this.club.value?.evening.tables ?? [];
    return tables.filter(({ invited, declined }) => invited && invited === memberID && !declined);
  }

  get conversation(): Conversation {
    const chat = this.#chat;
    const { memberID } = this.you.value;
    return {
      key: `club:${this.clubID}`,
      lines: chat.lines.value.map(({ serial, sender, senderName = '', payload }) => ({
        serial,
        name: senderName,
        own: sender === memberID,
        payload,
      })),
      unsent: chat.unsent.value,
      maySpeak: memberID !== undefined,
      connected: this.connection.value === 'open',
      say: (payload) => chat.say(payload),
      resend: () => chat.resend(),
    };
  }

  #disconnect(): void {
    this.#socket?.close();
    this.#stopKeepingChat?.();
    this.#socket = this.#stopKeepingChat = undefined;
    this.connection.value = 'connecting';
  }

  #receive(frame: ClubServerFrame): void {
    switch (frame.type) {
      case 'sync':
        this.#aheadMs = frame.now - Date.now();
        this.connection.value = 'open';
        this.here.value = frame.here;
        this.#update(frame.club, frame.you);
        this.#chat.receive(frame.chat);
        return this.#resume(frame.you);
      case 'change':
        return this.#update(patch(this.club.peek()!, frame.club), frame.you);
      case 'here':
        return void (this.here.value = frame.here);
      case 'chat':
        return this.#chat.receive([frame.line]);
      case 'refusal':
        return frame.final ? this.#handleClose(frame.code) : this.#chat.markRefused();
    }
  }

  #update(club: Club, you: Membership): void {
    const { clubID, key } = this;
    if (key && club.name !== this.club.peek()?.name) saveClub({ clubID, name: club.name, key });
    // So that any link to one of the member's matches opens their seat.
    restoreSeats(you.seats);
    this.club.value = club;
    this.you.value = you;
  }

  /** What a member's page does on each connection. A failed link is tried again at the next. */
  #resume({ memberID }: Membership): void {
    const { clubID, key } = this;
    if (!key || memberID === undefined) return;
    saveClub({ clubID, name: this.club.peek()!.name, key });
    this.#chat.resend();
    this.#stopKeepingChat ??= keepUnsentChat(this.#chat, `club:${clubID}`, memberID);
    if (this.#isLinked) return;
    this.#isLinked = true;
    linkClub(this).catch(() => (this.#isLinked = false));
  }

  #handleClose(code: RefusalCode): void {
    const isVoid = code === 'bad-credentials' || code === 'club-not-found';
    if (isVoid && this.key && findClub(this.clubID)?.key === this.key) forgetClub(this.clubID);
    this.you.value = GUEST;
    this.refusal.value = code;
    if (code === 'bad-credentials') this.connect(undefined);
    else this.#disconnect();
  }
}
