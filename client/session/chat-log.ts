import { batch, signal } from '@preact/signals';
import type { ChatFrame, ChatLine } from '../../protocol/frames';

/** A line of this player's that the host has not sent back yet. */
export interface UnsentLine extends Pick<ChatFrame, 'id' | 'payload'> {
  /** The host refused something meanwhile, so the line probably will not arrive by itself. */
  refused?: boolean;
}

/** A chat as one page has it. A line is kept, and sent again, until it comes back. */
export class ChatLog<Line extends Pick<ChatLine, 'serial' | 'id'> = ChatLine> {
  readonly lines = signal<Line[]>([]);
  readonly unsent = signal<UnsentLine[]>([]);
  readonly #send: (frame: ChatFrame) => void;

  /** `send` may drop a frame, as it does without a connection. */
  constructor(send: (frame: ChatFrame) => void) {
    this.#send = send;
  }

  say(payload: unknown): void {
    const line = { id: Math.random().toString(36).slice(2, 11), payload };
    this.unsent.value = [...this.unsent.value, line];
    this.#send({ type: 'chat', ...line });
  }

  /** Takes lines from the host. They replace those of the same serial, which a sync may amend. */
  receive(received: Line[]): void {
    if (received.length === 0) return;
    const earlier = this.lines.value.filter(({ serial }) => serial < received[0].serial);
    batch(() => {
      this.lines.value = [...earlier, ...received];
      this.unsent.value = this.unsent.value.filter(
        ({ id }) => !received.some((line) => line.id === id),
      );
    });
  }

  /** Takes over the unsent lines of an earlier page, and sends those that have not arrived. */
  restore(lines: UnsentLine[]): void {
    const known = new Set([...this.lines.value, ...this.unsent.value].map(({ id }) => id));
    const missing = lines.filter(({ id }) => !known.has(id));
    this.unsent.value = [...missing, ...this.unsent.value];
    for (const line of missing) this.#send({ type: 'chat', ...line, resent: true });
  }

  resend(): void {
    this.unsent.value = this.unsent.value.map(({ id, payload }) => ({ id, payload }));
    for (const line of this.unsent.value) this.#send({ type: 'chat', ...line, resent: true });
  }

  markRefused(): void {
    this.unsent.value = this.unsent.value.map((line) => ({ ...line, refused: true }));
  }
}
