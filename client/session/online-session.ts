import { batch, signal } from '@preact/signals';
import type { ChatMessage, LogEntry, PlayerID, State } from 'boardgame.io';
import type { Move } from '../../games/traits';
import { mayAct } from '../../protocol/permissions';
import type { MatchRecord } from '../../protocol/record';
import type { Refusal, RefusalCode } from '../../protocol/refusals';
import type { Table, TableAction } from '../../protocol/table';
import type { GameCard, GameView } from '../games/contract';
import {
  moveOf,
  observedClient,
  type ClientAction,
  type DebugOptions,
  type GameClient,
} from '../debug/client';
import type { Match, Player } from './session';
import { text } from '../match-view/text';
import { Timeline } from './cursor';
import { WorkerTransport, type Connection } from '../transport';
import { fetchRecord } from '../transport/lobby';
import { reconcile } from './reconcile';
import { forgetSeat, seatIn, type SeatKey } from '../storage/seats';

const RETRY_MS = 2000;

export interface Arrival {
  card: GameCard;
  view: GameView;
  table: Table;
  record: MatchRecord;
  seat?: SeatKey;
}

/** A match on the host, as a player or a spectator has it. */
export class OnlineMatch implements Match {
  readonly card: GameCard;
  readonly view: GameView;
  readonly timeline: Timeline;
  readonly table;
  readonly seat;
  readonly connection = signal<Connection>('connecting');
  /** The latest refusal. It is a new object each time, also for the same code. */
  readonly refusal = signal<Pick<Refusal, 'code' | 'final'> | undefined>(undefined);
  readonly chat = signal<ChatMessage[]>([]);

  readonly #header: MatchRecord;
  /** Whether the steps end in the host's state: not in an unconfirmed move, nor before a gap. */
  readonly #settled = signal(false);
  readonly #multiplayer = WorkerTransport({
    server: location.origin,
    onTable: (table) => (this.table.value = table),
    onConnection: (connection) => (this.connection.value = connection),
    onRefusal: (refusal) => this.#refused(refusal),
  });
  #client?: GameClient;
  #debug: DebugOptions | false = false;
  #confirmed?: { state: State; log: LogEntry[] };
  #fetching = false;

  constructor({ card, view, table, record, seat }: Arrival) {
    this.card = card;
    this.view = view;
    this.table = signal(table);
    this.seat = signal(seat);
    this.#header = record;
    this.timeline = new Timeline(record.steps, {
      traits: view.game.table,
      isBot: ({ move }) => this.table.value.seats[Number(move?.playerID)]?.bot !== undefined,
    });
  }

  get mine(): PlayerID[] {
    return this.seat.value ? [this.seat.value.playerID] : [];
  }

  get ready(): boolean {
    const playing = this.table.value.status === 'playing';
    return playing && this.connection.value === 'open' && this.#settled.value;
  }

  get players(): Player[] {
    const informed = this.connection.value === 'open';
    const over = this.timeline.latest.value.ctx.gameover !== undefined;
    return this.table.value.seats.map(({ name, bot, connected }) => {
      if (bot !== undefined) return { name: text().botName(bot), bot: true };
      if (name === undefined) return { name: text().freeSeat, bot: false };
      // After the match it still matters who has stayed, but nobody is missed.
      const told = informed && (connected || !over);
      return { name, bot: false, connected: told ? connected : undefined };
    });
  }

  /** Connects, or connects again with another seat or the debug panel. */
  start(): void {
    this.#client?.stop();
    const client = observedClient(
      {
        game: this.view.game,
        matchID: this.table.value.matchID,
        multiplayer: this.#multiplayer,
        enhancer: this.#multiplayer.enhancer,
        debug: this.#debug,
        ...this.seat.value,
      },
      {
        onAction: (action, before) => this.#follow(client, action, before),
        onChange: (preview) => {
          this.timeline.preview.value = preview;
          if (client.chatMessages.length > 0) this.chat.value = client.chatMessages;
        },
      },
    );
    // The panel's seat buttons would take the player out of their own match.
    client.updatePlayerID = () => {};
    this.#client = client;
    client.start();
  }

  stop(): void {
    this.#client?.stop();
    this.#client = undefined;
    this.timeline.stop();
  }

  takeSeat(seat: SeatKey | undefined): void {
    this.seat.value = seat;
    this.start();
  }

  move({ name, args }: Move): void {
    this.#client?.moves[name](...args);
  }

  may(action: TableAction): boolean {
    return (
      this.connection.value === 'open' && mayAct(this.table.value, this.mine[0], action, this.now())
    );
  }

  act(action: TableAction): void {
    this.#multiplayer.transport?.act(action);
  }

  say(payload: string | { phrase: string }): void {
    this.#client?.sendChatMessage(payload);
  }

  /** The host's time. */
  now(): number {
    return this.#multiplayer.transport?.serverNow() ?? Date.now();
  }

  report(code: RefusalCode): void {
    this.refusal.value = { code, final: false };
  }

  record(): MatchRecord {
    const players = this.table.value.seats.map(({ name, bot }) => ({ name, bot }));
    return { ...this.#header, players, steps: this.timeline.steps.value };
  }

  debug(options: DebugOptions): () => void {
    const use = (debug: DebugOptions | false): void => {
      this.#debug = debug;
      if (this.#client) this.start();
    };
    use(options);
    return () => use(false);
  }

  #refused(refusal: Refusal): void {
    const refusedKey = this.seat.value?.credentials;
    if (
      refusal.final &&
      refusedKey &&
      ['bad-credentials', 'seat-not-found'].includes(refusal.code)
    ) {
      // A bad seat link must not cost the seat that this browser already holds.
      const { matchID } = this.table.value;
      if (seatIn(matchID)?.credentials === refusedKey) forgetSeat(matchID);
      this.report(refusal.code);
      this.takeSeat(seatIn(matchID));
    } else if (refusal.code !== 'match-over') {
      // That one would only hide the result, which says it better.
      this.refusal.value = refusal;
    }
  }

  #follow(client: GameClient, action: ClientAction, before: State | null): void {
    const { G, ctx, _stateID } = client.store.getState() ?? {};
    if (action.type === 'MAKE_MOVE' && this.#settled.value && _stateID !== before?._stateID) {
      batch(() => {
        this.#settled.value = false;
        this.timeline.update([...this.timeline.steps.value, { G, ctx, move: moveOf(action) }]);
      });
    } else if (action.type === 'UPDATE' || (action.type === 'SYNC' && action.log)) {
      const log = action.type === 'UPDATE' ? action.deltalog : action.log;
      this.#confirmed = { state: action.state, log };
      if (!this.#adopt(this.timeline.steps.value)) void this.#fillGap();
    }
  }

  #adopt(known: MatchRecord['steps']): boolean {
    const steps = this.#confirmed && reconcile(known, this.#confirmed.state, this.#confirmed.log);
    batch(() => {
      this.#settled.value = steps !== undefined;
      if (steps) this.timeline.update(steps);
    });
    return steps !== undefined;
  }

  /** Moves made while this page was away are in the log, but their states only in the record. */
  async #fillGap(): Promise<void> {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#client && !this.refusal.value?.final) {
      const record = await fetchRecord(this.table.value.matchID).catch(() => undefined);
      if (record && this.#client && this.#adopt(record.steps)) break;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#fetching = false;
  }
}
