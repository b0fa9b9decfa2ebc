// What only the workbench may do to a match: see its secrets, load it, and move it to any step.

import type { PlayerID } from 'boardgame.io';
import type { SeatPlay } from '../../protocol/export';
import type { Play } from '../../protocol/frames';
import type {
  HostCommand,
  HostEvent,
  RawFault,
  Script,
  WholeState,
} from '../../protocol/workbench';
import { chooseBotPlay } from '../host/match/core/bots';
import { playOf } from '../host/match/core/export';
import type { StoredStep } from '../host/match/core/model';
import type { CommitEvent } from '../host/match/runtime/events';
import type { Room } from '../host/match/runtime/room';
import { Refused } from '../host/refused';
import { hashCredentials, randomText } from '../host/secrets';
import { faultOf, findViewFault, tracePlay } from './faults';
import { replay } from './replay';

function wholeStateOf({ state: { G, ctx, plugins } }: StoredStep): WholeState {
  return { G, ctx, plugins };
}

function toSeatPlay(playerID: PlayerID, play: Play): SeatPlay {
  if (!('name' in play)) return { type: play.type, playerID };
  return { type: play.type, name: play.name, args: play.args, playerID };
}

/** Its socket does not hibernate, so the object and this memory last as long as it is open. */
export class Inspector {
  readonly #room: Room;
  readonly #socket: WebSocket;
  /** Every step, even those after the one that the match has been moved back to. */
  #steps: StoredStep[] = [];
  /** The steps that were loaded and not cut, with those that failed or were not reached. */
  #loadedLength = 0;
  #isSeeking = false;
  #lastFault: RawFault | undefined;

  constructor(room: Room, socket: WebSocket) {
    this.#room = room;
    this.#socket = socket;
    room.onCommit((event) => this.#handleCommit(event));

    // A room announces only what it has stored. The workbench must hear of the rest too.
    const playInRoom = room.play.bind(room);
    room.play = (seat, play) => {
      this.#requireLastStep();
      return tracePlay(
        room.requireMatch(),
        toSeatPlay(seat, play),
        () => playInRoom(seat, play),
        (fault) => this.#send({ type: 'fault', fault: (this.#lastFault = fault) }),
      );
    };

    socket.accept();
    socket.addEventListener('message', async ({ data }) => {
      const fault = await this.#run(JSON.parse(data as string)).catch(faultOf);
      this.#send({ type: 'done', fault });
    });
  }

  get #stateID(): number {
    return this.#room.requireMatch().step.state._stateID;
  }

  /** A board may move by itself when it is shown a step, which must not cost the later ones. */
  #requireLastStep(): void {
    if (this.#stateID >= Math.max(this.#steps.length, this.#loadedLength) - 1) return;
    const message = 'This is an earlier step. To move, choose “Play on from here” under Steps.';
    throw new Refused('not-started', message);
  }

  #send(event: HostEvent): void {
    this.#socket.send(JSON.stringify(event));
  }

  async #run(command: HostCommand): Promise<RawFault | undefined> {
    if (command.type === 'load') return this.#load(command.script);
    if (command.type === 'bot') return this.#playBot(command.seat, command.level);
    if (command.type === 'seek') this.#seek(command.stateID);
    if (command.type === 'cut') {
      this.#loadedLength = command.stateID + 1;
      this.#steps.splice(this.#loadedLength);
    }
    return undefined;
  }

  /** Creates the match, and leaves it at its first step. */
  async #load(script: Script): Promise<RawFault | undefined> {
    const { matchID, settings } = this.#room;
    const people = await Promise.all(
      script.credentials.map(async (credentials, seat) => ({
        name: `Seat ${seat}`,
        credentialsHash: await hashCredentials(credentials),
      })),
    );
    const [game] = settings.games.values();
    const context = { game, matchID, people, limits: settings.limits, now: Date.now() };
    const { first, steps, fault } = replay(script, context);
    this.#steps = steps;
    this.#loadedLength = script.steps.length + 1;
    if (first) this.#room.create(first);
    for (const step of steps) this.#send({ type: 'replayed', state: wholeStateOf(step) });
    return fault;
  }

  /** Going back is a takeback, and going forward stores the kept steps again. */
  #seek(stateID: number): void {
    const from = this.#stateID;
    const path = this.#steps.slice(stateID < from ? stateID : from + 1, stateID + 1);
    this.#isSeeking = true;
    try {
      for (const step of path) this.#room.commit({ step }, { type: 'pause' });
    } finally {
      this.#isSeeking = false;
      this.#send({ type: 'moved', stateID: this.#stateID });
    }
    this.#checkViews();
  }

  async #playBot(seat: PlayerID, level: number): Promise<RawFault | undefined> {
    const match = this.#room.requireMatch();
    this.#lastFault = undefined;
    try {
      const play = await chooseBotPlay(match, { seat, level, readyAt: 0 }, randomText());
      if (this.#room.requireMatch().step === match.step) this.#room.play(seat, play);
      return undefined;
    } catch (error) {
      return this.#lastFault ?? { ...faultOf(error), source: 'bot', viewer: seat };
    }
  }

  #handleCommit({ before, after: { step } }: CommitEvent): void {
    if (this.#isSeeking || !before || before.step === step) return;
    const stateID = step.state._stateID;
    this.#steps.splice(stateID, Infinity, step);
    const playoutMs = step.readyAt - step.at;
    this.#send({
      type: 'played',
      stateID,
      play: playOf(step),
      state: wholeStateOf(step),
      playoutMs,
    });
    this.#checkViews();
  }

  /** The host makes a view only for somebody who is connected, and tells them no cause. */
  #checkViews(): void {
    const { game, header, step } = this.#room.requireMatch();
    for (const viewer of [...Object.keys(header.seats), null]) {
      const fault = findViewFault(game, step, viewer);
      if (fault) this.#send({ type: 'fault', fault });
    }
  }
}
