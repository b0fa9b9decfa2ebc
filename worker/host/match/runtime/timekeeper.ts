// Acts on a side that runs out of time, and pauses the clock for time that the host itself has lost.

import type { PlayerID } from 'boardgame.io';
import { isLive } from '../../../../protocol/table';
import { logError, logGameError } from '../../log';
import { Refused, ViewFault } from '../../refused';
import { readUptime } from '../../uptime';
import {
  flagDueAt,
  flagOf,
  isLate,
  isRunningFor,
  remainingAt,
  withClockPaused,
  type Flag,
} from '../core/clock';
import { dropOut, lateSeats } from '../core/dropouts';
import { loseMatch } from '../core/endings';
import { fallbackPlay } from '../core/fallbacks';
import { sideOfSeat, statusOf, type MatchChange, type MatchState } from '../core/model';
import {
  inferOutage,
  seatsNotedPresent,
  withOutageRefunded,
  withPresenceNoted,
} from '../core/outages';
import { hasVisitsLeft } from './allowances';
import type { OwedPause } from './connection';
import type { Room } from './room';

/** How long a player has to try again after the host failed at their move. */
const PAUSE_AFTER_FAILURE_MS = 30_000;

/** A move that the host keeps failing at gains its player this many pauses, and no more. */
const PAUSES_PER_STEP = 10;

/**
 * The matches that have run in this isolate lately. An object that wakes where it ran before has only
 * hibernated or been reset, and could be reached all along.
 */
const ranHere = new Set<string>();
const REMEMBERED_MATCHES = 10_000;

export class Timekeeper {
  readonly #room: Room;
  /** A pause that could not be stored yet. The sockets keep a copy, which outlasts hibernation. */
  #owed: OwedPause | undefined;
  /** The object woke with no socket, and has yet to work out whether the host was down. */
  #wokeEmpty: boolean;

  constructor(room: Room) {
    const connections = room.connections.all();
    this.#room = room;
    this.#owed = connections.map(({ attachment }) => attachment.owedPause).find(Boolean);
    this.#wokeEmpty = connections.length === 0;
    room.presence.onPresence(() => this.#notePresenceAgain());
  }

  /** Adds to a timed match's new step what a later object needs to tell an outage from an absence. */
  notePresence(change: MatchChange): MatchChange {
    const match = this.#room.live;
    if (!change.step || !match?.header.clock) return change;
    const after = { ...match, ...change };
    const presence = this.#room.connections.presence();
    return { ...change, step: withPresenceNoted(after, match.step, presence, Date.now()) };
  }

  /**
   * Acts on every flag that has fallen, in order. `acted` says when a seat did something, if one just
   * has: there is then no move of its own left to wait for.
   */
  applyTimeouts(acted?: { seat: PlayerID; at: number }): void {
    const { connections, settings } = this.#room;
    if (this.#owed) this.#storePause(this.#owed);
    this.#refundOutages();
    // Each round ends the match, puts a seat out, or uses up one of the moves that a seat may miss.
    for (let match = this.#room.live; match; match = this.#room.live) {
      const flag = flagOf(match);
      if (!flag || Date.now() < flag.at) return;
      const isDue = acted
        ? isLate(match, acted.seat, acted.at)
        : Date.now() >= flagDueAt(match, connections.presence(), settings.limits);
      if (!isDue) return;
      if (this.#owed) throw new Error('The clock is paused, and the pause cannot be stored');
      this.#timeOut(match, flag);
    }
  }

  /** Pauses a seat's clock if its play failed for a reason of the host's own, such as a full disk. */
  pauseAfterFailure(seat: PlayerID, error: unknown): void {
    const match = this.#room.live;
    if (!match || !isRunningFor(match, seat)) return;
    // A player can bring these about at will.
    if (error instanceof Refused || error instanceof ViewFault) return;
    const forMs = PAUSE_AFTER_FAILURE_MS;
    // A player who keeps trying does not cost a row each time.
    const { readyAt, pauses = 0 } = match.step;
    if (readyAt > Date.now() + forMs / 2 || pauses >= PAUSES_PER_STEP) return;
    this.#storePause(this.#owed ?? { stateID: match.step.state._stateID, from: Date.now(), forMs });
  }

  #timeOut(match: MatchState, flag: Flag): void {
    const room = this.#room;
    const now = Date.now();
    const { out, missing } = lateSeats(match, flag.sides);
    if (out.length > 0) room.commit(dropOut(match, out, 'time', now, flag.at), { type: 'flag' });
    for (const seat of missing) {
      const current = room.live!;
      // The move made for an earlier seat may have ended the round, or the match.
      const owesMove = (id: PlayerID): boolean =>
        isRunningFor(current, id) && remainingAt(current, now)?.[sideOfSeat(current, id)] === 0;
      if (!owesMove(seat)) continue;
      try {
        room.playFor(seat, fallbackPlay(current, seat, 'time'));
      } catch (error) {
        logGameError('fallback', room.matchID, error, { seat });
        // The match may have ended there, at its limit.
        if (room.live!.step !== current.step) continue;
        room.commit(loseMatch(current, 'time', missing.filter(owesMove), now), { type: 'flag' });
      }
    }
  }

  /** Not in the constructor: the socket whose closing woke the object must be noted as left first. */
  #refundOutages(): void {
    const match = this.#room.live;
    if (!match?.header.clock) return;
    const { matchID } = match.header;
    const isRestarted = this.#wokeEmpty && !ranHere.has(matchID);
    if (statusOf(match) === 'playing') {
      let { step } = match;
      const uptime = this.#room.settings.env.TAVOLO_UPTIME;
      for (const outage of uptime ? readUptime(uptime).outages : []) {
        step = withOutageRefunded({ ...match, step }, outage);
      }
      // An outage that is only inferred may not have happened, so a step gets only so many.
      const { pauses = 0 } = step;
      if (step === match.step && isRestarted && pauses < PAUSES_PER_STEP) {
        const outage = inferOutage(match, this.#wouldNoteLeaving(match), Date.now());
        if (outage) step = withOutageRefunded(match, outage);
        if (step !== match.step) step = { ...step, pauses: pauses + 1 };
      }
      if (step !== match.step) this.#room.commit({ step }, { type: 'pause' });
    }
    this.#wokeEmpty = false;
    ranHere.add(matchID);
    if (ranHere.size > REMEMBERED_MATCHES) ranHere.delete(ranHere.values().next().value!);
  }

  /** Whether a seat is stored as connected, and its leaving would be stored too. */
  #wouldNoteLeaving(match: MatchState, among = seatsNotedPresent(match)): boolean {
    return among.some((seat) => hasVisitsLeft(match.header, seat, this.#room.settings.limits));
  }

  /**
   * Stores the step again if somebody is connected and it does not say so, as after an outage. Not
   * for a slow clock, where that would be a row for every visit, nor where outages are known exactly.
   */
  #notePresenceAgain(): void {
    const { live: match, connections, settings } = this.#room;
    if (settings.env.TAVOLO_UPTIME || !match || !flagOf(match) || !isLive(match.header.clock!))
      return;
    const connected = [...connections.presence().seats.keys()];
    if (this.#wouldNoteLeaving(match) || !this.#wouldNoteLeaving(match, connected)) return;
    this.#room.commit({ step: match.step }, { type: 'pause' });
  }

  #storePause(pause: OwedPause): void {
    const match = this.#room.live;
    try {
      if (match?.step.state._stateID === pause.stateID) {
        const paused = withClockPaused(match, pause.from, Date.now() + pause.forMs);
        const step = { ...paused, pauses: (paused.pauses ?? 0) + 1 };
        this.#room.commit({ step }, { type: 'pause' });
      }
      this.#setOwed(undefined);
    } catch (error) {
      if (!this.#owed) logError('pause', this.#room.matchID, error);
      this.#setOwed(pause);
    }
  }

  #setOwed(owedPause: OwedPause | undefined): void {
    this.#owed = owedPause;
    for (const connection of this.#room.connections.all()) {
      if (connection.attachment.owedPause !== owedPause) connection.remember({ owedPause });
    }
  }
}
