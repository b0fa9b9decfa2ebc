import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { PlayerID } from 'boardgame.io';
import { isIntent, NO_INTENT } from '../../protocol/intent';
import type { Table } from '../../protocol/table';
import type { Intent } from '../games/contract';
import type { MatchSocket } from '../transport/match-socket';
import { onPageEvent } from '../transport/page-events';
import { IntentSender } from './intent-sender';
import { actingSeat, mySeatToMove, type Session } from './session';

type SessionAtTable = Session & { table: ReadonlySignal<Table> };

/** The intents of an online match: the one that this page sends, and the one that it is shown. */
export class IntentSharing {
  readonly #session: SessionAtTable;
  readonly #socket: MatchSocket;
  readonly #sender = new IntentSender((intent) => this.#send(intent));
  /** The id of the host's state, which the intents sent and received are for. */
  #stateID?: number;
  /** Who would see an intent now: other seats by their ids, and spectators by number. */
  readonly #audience = computed((): (PlayerID | number)[] => {
    const session = this.#session;
    const seat = mySeatToMove(session);
    if (seat === undefined || !session.ready || !session.cursor.caughtUp.value) return [];
    const { seats, spectators } = session.table.value;
    const others = seats.filter(({ id, bot, connected }) => id !== seat && !bot && connected);
    return [...others.map(({ id }) => id), ...Array(spectators).keys()];
  });
  /** The last intent of another seat, for the host's state. */
  readonly #received = signal<{ seat: PlayerID; values: Intent } | undefined>(undefined);
  readonly #subscriptions: (() => void)[];

  constructor(session: SessionAtTable, socket: MatchSocket) {
    this.#session = session;
    this.#socket = socket;
    const { atPresent, caughtUp } = session.cursor;
    let known = this.#audience.value;
    this.#subscriptions = [
      this.#audience.subscribe((audience) => {
        const hasGrown = audience.some((viewer) => !known.includes(viewer));
        known = audience;
        if (hasGrown) this.#sender.noteArrival();
      }),
      // A board that shows another position drops the move that was being prepared.
      computed(() => atPresent.value && caughtUp.value).subscribe((showsLatest) => {
        if (!showsLatest) this.#sender.update(NO_INTENT);
      }),
      // The host sends no intents to a hidden page.
      onPageEvent(({ type }) => {
        if (type === 'visibilitychange') this.#received.value = undefined;
      }),
    ];
  }

  /** Another seat's intent, while that seat is there and the board shows the present. */
  get shown(): Intent | undefined {
    const session = this.#session;
    const { caughtUp, atPresent } = session.cursor;
    const intent = this.#received.value;
    if (!intent || !session.ready || !caughtUp.value || !atPresent.value) return undefined;
    const isThere = session.table.value.seats.some(
      ({ id, connected }) => id === intent.seat && connected,
    );
    return isThere ? intent.values : undefined;
  }

  share(intent: Intent): void {
    if (actingSeat(this.#session) !== undefined) this.#sender.update(intent);
  }

  receive(seat: PlayerID, values: Intent): void {
    this.#received.value = values.length > 0 ? { seat, values } : undefined;
  }

  /** The host has a new state, which ends the intents for the one before. */
  noteState(stateID: number): void {
    this.#stateID = stateID;
    this.#sender.reset();
    this.#received.value = undefined;
  }

  /** This page's own intent outlasts a lost socket, unless the match went on meanwhile. */
  noteSync(stateID: number): void {
    this.#received.value = undefined;
    if (stateID !== this.#stateID) this.noteState(stateID);
  }

  /** Sends the intent again after a reconnection, since the others may still see an old one. */
  resend(): void {
    this.#sender.noteConnection();
  }

  stop(): void {
    this.#sender.reset();
    for (const unsubscribe of this.#subscriptions) unsubscribe();
  }

  #send(values: Intent): boolean {
    // The host would refuse other values, and a refusal drops the move that is on its way.
    if (this.#audience.value.length === 0 || !isIntent(values)) return false;
    const { stateID } = this.#session.history.latest.value;
    return this.#socket.trySend({ type: 'intent', stateID, values });
  }
}
