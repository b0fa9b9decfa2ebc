// The Durable Object of one match: its entry points for calls, sockets and the alarm. Its memory is
// only a cache of its storage and of its sockets' attachments.
//
// The public methods are called across a deploy, so they never change: see ../../rpc.ts.

import type { LobbyAPI, PlayerID } from 'boardgame.io';
import { DurableObject } from 'cloudflare:workers';
import type { ImportReply } from '../../../../protocol/import';
import type { Table } from '../../../../protocol/table';
import type { Extension, HostApi } from '../../extension';
import { toRefusalInfo } from '../../log';
import { addressOf } from '../../quota';
import { matchNotFound } from '../../refused';
import type { Reply } from '../../rpc';
import type { HostEnv, Settings } from '../../settings';
import { exportJson } from '../core/export';
import type { Occupant } from '../core/model';
import { recordJson } from '../core/record';
import type { PlayAgainOverrides } from '../core/rematch';
import { withDetails } from '../core/seats';
import type { MatchOptions } from '../core/setup';
import { lobbyMatchOf } from '../core/table';
import { authenticate, join, type SeatClaim } from './admission';
import { rejectUpgrade } from './connection';
import { attachDirectory } from './directory-sync';
import { DueWork } from './due-work';
import { Extensions } from './extensions';
import { attachHooks } from './hook-caller';
import { importMatch } from './import';
import { streamJson } from './json-stream';
import { handleMessage } from './messages';
import { playAgain } from './next-match';
import type { Channel } from './outbox';
import { Room } from './room';
import { leave, removeFromGame } from './table-actions';

type RoomTask<Value> = (room: Room) => Value | Promise<Value>;

export class MatchObject extends DurableObject<HostEnv> {
  /** Test and benchmark Workers reach it here. RPC does not expose an instance's own fields. */
  protected readonly room: Room;
  readonly #extensions: Extensions;
  readonly #directory: Channel;
  readonly #dueWork: DueWork;

  constructor(
    ctx: DurableObjectState,
    settings: Settings,
    extensions: readonly Extension[],
    host: HostApi,
  ) {
    super(ctx, settings.env);
    this.room = new Room(ctx, settings);
    this.#directory = attachDirectory(this.room);
    attachHooks(this.room);
    this.#dueWork = new DueWork(this.room);
    this.#extensions = new Extensions(this.room, extensions, host);
  }

  /** A method for this class that passes a call on to an extension. */
  static methodFor(extension: string, method: string) {
    return function (this: MatchObject, ...args: unknown[]): Promise<Reply<unknown>> {
      return this.#attempt((room) => {
        room.applyTimeouts();
        return this.#extensions.call(extension, method, args);
      });
    };
  }

  /**
   * Does nothing if the match exists, so that a call which is repeated changes nothing twice. Tells
   * whether the match is the one that `createdBy` asked for.
   */
  create(matchID: string, options: MatchOptions, createdBy?: string): Promise<Reply<boolean>> {
    return this.#change(async (room) => {
      const setUp = () => room.setUp(matchID, options, { createdBy });
      if (!room.live) await this.#dueWork.replaceExpired(setUp);
      return room.stored?.header.createdBy === createdBy;
    });
  }

  /** For the owner. `json` is a `StockMatch`. */
  import(json: string): Promise<Reply<ImportReply>> {
    return this.#change((room) => room.inOrder(() => importMatch(room, this.#dueWork, json)));
  }

  describe(gameName: string): Promise<Reply<LobbyAPI.Match>> {
    return this.#reply((room) =>
      lobbyMatchOf(room.requireMatch(gameName), room.connections.presence()),
    );
  }

  table(): Promise<Reply<Table>> {
    return this.#reply((room) => room.table());
  }

  /**
   * As the claimed seat saw it, or else a spectator. It is a response, which the Worker passes on
   * without spending its own CPU time on the content.
   */
  record(claim?: SeatClaim): Promise<Reply<Response>> {
    return this.#reply(async (room) => {
      const viewer = claim ? await authenticate(room, claim) : null;
      return streamJson(recordJson(room.requireMatch(), room.history(), viewer));
    });
  }

  /** The whole match with its secrets. Only the owner's route may call this. */
  export(): Promise<Reply<Response>> {
    return this.#reply((room) => streamJson(exportJson(room.requireMatch(), room.history().read)));
  }

  /** For the owner. It works on a match that cannot be read, too. */
  delete(): Promise<Reply<void>> {
    return this.#attempt((room) => {
      if (!room.identity) throw matchNotFound(room.matchID);
      return this.#dueWork.deleteNow();
    });
  }

  join(
    gameName: string,
    wanted: PlayerID | undefined,
    person: Occupant,
    address: string,
    headers: Record<string, string> = {},
  ): Promise<Reply<PlayerID>> {
    const request = { gameName, wanted, person, address, headers };
    // In order, which keeps a seat for the person whom `onJoin` is being asked about.
    return this.#change((room) => room.inOrder(() => join(room, request)));
  }

  /** The author's credentials that a join was given, for when that join is repeated. */
  credentialsOf(joinHash: string | undefined): Promise<Reply<string | undefined>> {
    const isJoined = (seat: Occupant) => seat.credentialsHash === joinHash;
    return this.#reply((room) => room.requireMatch().header.seats.find(isJoined)?.credentials);
  }

  update(claim: SeatClaim, details: Occupant): Promise<Reply<void>> {
    return this.#change(async (room) => {
      const seat = await authenticate(room, claim);
      const header = withDetails(room.requireMatch().header, seat, details, Date.now());
      room.commit({ header }, { type: 'update', seat });
    });
  }

  /** With `forGood`, the game's own turn order goes on without the seat too. */
  leave(claim: SeatClaim, forGood = false): Promise<Reply<void>> {
    return this.#change(async (room) => {
      const seat = await authenticate(room, claim);
      if (forGood) removeFromGame(room, seat);
      leave(room, seat);
      // A match expires at once when its last person leaves.
      if (!room.live) await this.#dueWork.run();
    });
  }

  playAgain(
    claim: SeatClaim,
    overrides: PlayAgainOverrides,
    address: string,
  ): Promise<Reply<string>> {
    return this.#change(async (room) => {
      await authenticate(room, claim);
      return playAgain(room, overrides, address);
    });
  }

  /** Takes only WebSocket upgrades. */
  override fetch(request: Request): Response {
    try {
      const response = this.#extensions.fetch(request);
      if (response) return response;
      this.room.applyTimeouts();
      // On a permissive host, the hello makes a match that does not exist.
      if (!this.room.settings.permissive) this.room.requireMatch();
      return this.room.connections.accept(addressOf(request));
    } catch (error) {
      return rejectUpgrade(toRefusalInfo(error, 'connect', this.room.matchID));
    }
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const connection = this.room.connections.find(socket);
    if (!connection) return;
    await handleMessage(this.room, connection, message);
    await this.#dueWork.runIfOverdue();
  }

  override webSocketClose(socket: WebSocket): void {
    const connection = this.room.connections.find(socket);
    if (connection) this.room.presence.disconnect(connection);
    this.room.connections.release(socket);
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  override alarm(): Promise<void> {
    return this.#dueWork.run();
  }

  /** Runs a call, and turns any error into a refusal. */
  async #attempt<Value>(task: RoomTask<Value>): Promise<Reply<Value>> {
    try {
      return { value: await task(this.room) };
    } catch (error) {
      return { grounds: toRefusalInfo(error, 'request', this.room.matchID) };
    }
  }

  /** Like `#attempt`, on the match as of now. */
  #reply<Value>(task: RoomTask<Value>): Promise<Reply<Value>> {
    return this.#attempt(async (room) => {
      await this.#dueWork.runIfOverdue();
      room.applyTimeouts();
      return task(room);
    });
  }

  /** Like `#reply`, but also waits for the directory, so that the next listing shows the change. */
  async #change<Value>(task: RoomTask<Value>): Promise<Reply<Value>> {
    const reply = await this.#reply(task);
    await this.#directory.idle();
    return reply;
  }
}
