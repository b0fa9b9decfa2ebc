import { batch, signal } from '@preact/signals';
import type { LogEntry, PlayerID } from 'boardgame.io';
import { hasSecrets } from '../../games/secrets';
import { seatsToMove, type TableGame } from '../../games/traits';
import { lastEntries } from '../../protocol/frames';
import type { MatchRecord } from '../../protocol/record';
import type { SeatKey } from '../../protocol/table';
import type { MatchSocket } from '../transport/match-socket';
import { makePredictor, type GameAction, type Viewer } from './engine';
import { fromRecordSteps, History, type HistoryStep } from './history';
import { reconcile, type Snapshot } from './reconcile';
import type { SeatAction } from './session';

/** The wait before each attempt to fetch the steps that were missed. */
const RECORD_DELAYS_MS = [0, 1000, 3000];

/** The most plays that wait to be sent: far more than a move and the end of the turn need. */
const MAX_WAITING_PLAYS = 20;

export interface MatchSource {
  game: TableGame;
  /** As it was fetched, to show until the socket has synced. */
  record: MatchRecord;
  fetchRecord(): Promise<MatchRecord>;
  /** The record in a seat's own view, for the replay of a game with secrets. */
  fetchSeatRecord?(seat: SeatKey): Promise<MatchRecord>;
  /** Called when a move throws on this seat's view. It is sent to the host all the same. */
  onPredictionError?: (error: unknown, move: GameAction) => void;
}

/** A history that follows the host's: it sends plays, shows them ahead, and fetches missed steps. */
export class OnlineHistory extends History {
  /** Whether the history ends in the host's state, with no move on its way and none missing. */
  readonly inStep = signal(false);
  /** The id of the state that a sync brought, if it lacked the play that was on its way before. */
  readonly unplayedAt = signal<number | undefined>(undefined);

  readonly #source: MatchSource;
  readonly #socket: MatchSocket;
  readonly #predict;
  /** Present while missed steps are being fetched. Aborting it gives that up. */
  #catchingUp?: AbortController;
  /** The play that is on its way to the host, and then those that wait for its answer. */
  #plays: SeatAction[] = [];
  /** The play that was on its way when the socket was lost, with the state that it was made in. */
  #unanswered?: SeatAction & { stateID: number };
  /** The seat that the socket's state was sent to. A new seat takes effect at the next sync. */
  #syncedSeat?: PlayerID;

  constructor(source: MatchSource, socket: MatchSocket) {
    super(fromRecordSteps(source.record.steps, source.record.viewer));
    this.#source = source;
    this.#socket = socket;
    this.#predict = makePredictor(source.game, source.onPredictionError);
  }

  /** The synced seat, once every step is in its view. */
  get viewer(): Viewer {
    const seat = this.#syncedSeat;
    return this.steps.value.every(({ viewer }) => viewer === seat) ? (seat ?? null) : null;
  }

  /** Plays go one at a time, since each must name the state that the one before it led to. */
  play(action: SeatAction): void {
    if (this.#plays.length >= MAX_WAITING_PLAYS) return;
    this.unplayedAt.value = undefined;
    if (this.#plays.push(action) === 1) this.#send(action);
  }

  /** A move that was on its way is shown again only if the host turns out to have it. */
  dropPlays(): void {
    this.#plays = [];
    this.#showConfirmed();
  }

  noteSync(seat: SeatKey | undefined): void {
    this.#checkUnanswered(this.#socket.confirmed!);
    this.#syncedSeat = seat?.playerID;
    this.#plays = [];
    void this.#catchUp(seat);
  }

  noteState({ state, log }: Snapshot): void {
    const [sent, ...waiting] = this.#plays;
    // Where several seats are active, another's move may come before the answer to this one's.
    const { action } = lastEntries(log, state).at(0) ?? {};
    const mover = action?.type === 'MAKE_MOVE' ? action.payload.playerID : undefined;
    // The log does not say who sent an event.
    const isOthers = mover === undefined ? sent?.type === 'move' : mover !== this.#syncedSeat;
    if (sent && isOthers && seatsToMove(state.ctx).includes(sent.playerID)) {
      return this.#showConfirmed();
    }

    this.#plays = [];
    batch(() => {
      this.#showConfirmed();
      const active = seatsToMove(state.ctx);
      for (const next of waiting) if (active.includes(next.playerID)) this.play(next);
    });
  }

  noteSocketLost(): void {
    const stateID = this.#socket.confirmed?.state._stateID;
    if (this.#plays[0] && stateID !== undefined) this.#unanswered = { ...this.#plays[0], stateID };
    this.dropPlays();
    this.#catchingUp?.abort();
  }

  /** Sends a play for the host to judge, and meanwhile shows what will probably come of it. */
  #send(action: SeatAction): void {
    const { playerID: _playerID, ...play } = action;
    // While missed steps are fetched, the player has not seen the host's state.
    const state = this.#catchingUp ? undefined : this.#socket.confirmed?.state;
    this.#socket.play({ ...play, stateID: state?._stateID ?? this.latest.value.stateID });
    if (!state || !this.inStep.value) return;
    batch(() => {
      this.inStep.value = false;
      const predicted = action.type === 'move' && this.#predict(state, action);
      if (predicted) this.put({ ...predicted, viewer: this.#syncedSeat });
    });
  }

  #checkUnanswered({ state, log }: Snapshot): void {
    const sent = this.#unanswered;
    if (!sent) return;
    this.#unanswered = undefined;
    // The log does not say who sent an event.
    const isSent = ({ action }: LogEntry): boolean =>
      sent.type !== 'move' ||
      (action.type === 'MAKE_MOVE' && action.payload.playerID === sent.playerID);
    const wasPlayed = log.some((entry) => entry._stateID >= sent.stateID && isSent(entry));
    if (!wasPlayed) this.unplayedAt.value = state._stateID;
  }

  /** Makes the history end in the host's state, which drops a move that the host has not taken. */
  #showConfirmed(): void {
    if (!this.#socket.confirmed || this.#catchingUp) return;
    this.#show(this.#reconcile(this.steps.value).steps);
  }

  #reconcile(...sources: (readonly HistoryStep[])[]): ReturnType<typeof reconcile> {
    return reconcile(this.#socket.confirmed!, sources, this.#syncedSeat);
  }

  /**
   * Brings the history up to a sync. Steps that this page has missed are fetched with the record.
   * If that keeps failing, play goes on without them, and the next sync tries again.
   */
  async #catchUp(seat: SeatKey | undefined): Promise<void> {
    this.#catchingUp?.abort();
    const { signal: cancelled } = (this.#catchingUp = new AbortController());
    const reconcileWith = (...fetched: HistoryStep[][]) =>
      this.#reconcile(this.steps.value, ...fetched);

    let result = reconcileWith();
    for (const delayMs of RECORD_DELAYS_MS) {
      if (result.whole) break;
      this.inStep.value = false;
      await new Promise((resolve) => setTimeout(resolve, delayMs));
      if (cancelled.aborted) return;
      // A game may have no view for spectators.
      const record = await this.#source
        .fetchRecord()
        .catch(() => seat && this.#source.fetchSeatRecord?.(seat))
        .catch(() => undefined);
      if (cancelled.aborted) return;
      result = record
        ? reconcileWith(fromRecordSteps(record.steps, record.viewer))
        : reconcileWith();
    }
    this.#catchingUp = undefined;
    this.#show(result.steps);
    if (seat) await this.#fetchOwnViews(seat);
  }

  /**
   * Replaces the steps that came in a spectator's view by the seat's own. Play does not wait for it,
   * and it is tried once for each sync.
   */
  async #fetchOwnViews(seat: SeatKey): Promise<void> {
    if (!hasSecrets(this.#source.game) || this.viewer !== null) return;
    const synced = this.#socket.confirmed!.initialState;
    const record = await this.#source.fetchSeatRecord?.(seat).catch(() => undefined);
    // After another sync, a takeback may have put other steps under the same ids.
    if (!record || this.#socket.confirmed!.initialState !== synced || this.#catchingUp) return;
    const own = fromRecordSteps(record.steps, seat.playerID);
    this.#show(this.#reconcile(own, this.steps.value).steps);
  }

  #show(steps: HistoryStep[]): void {
    batch(() => {
      this.replace(steps);
      this.inStep.value = this.#plays.length === 0;
    });
  }
}
