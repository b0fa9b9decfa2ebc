// The Durable Object of one match: its entry points for calls, sockets and the alarm. Its memory is
// only a cache of its storage and of its sockets' attachments.
//
// The public methods are called across a deploy, so they never change: see ../../rpc.ts.

import type { LobbyAPI, PlayerID } from 'boardgame.io';
import { DurableObject } from 'cloudflare:workers';
import type { Table } from '../../../protocol/table';
import { addressOf } from '../../quota';
import { toRefusalInfo } from '../../refused';
import type { Reply } from '../../rpc';
import { randomText } from '../../secrets';
import { requireGame, type HostEnv, type Settings } from '../../settings';
import { checkClaim, type SeatClaim } from '../core/claims';
import type { MatchHeader, Occupant } from '../core/model';
import type { PlayAgainOverrides } from '../core/rematch';
import { fillSeat, findFreeSeat, seatGivenTo, withDetails } from '../core/seats';
import { checkPlayerCount, newMatch, type MatchOptions } from '../core/setup';
import { lobbyMatchOf } from '../core/table';
import { chargeJoin } from './allowances';
import { rejectUpgrade } from './connection';
import { DirectorySync } from './directory-sync';
import { DueWork } from './due-work';
import { streamJson } from './json-stream';
import { MessageHandler } from './messages';
import { NextMatchCreator } from './next-match';
import { Room } from './room';

type RoomTask<Value> = (room: Room) => Value | Promise<Value>;

export class MatchObject extends DurableObject<HostEnv> {
  /** A subclass may add listeners to it. RPC does not expose an instance's own fields. */
  protected readonly room: Room;
  protected readonly messages: MessageHandler;
  readonly #directory: DirectorySync;
  readonly #dueWork: DueWork;
  readonly #nextMatch: NextMatchCreator;

  constructor(ctx: DurableObjectState, settings: Settings) {
    super(ctx, settings.env);
    this.room = new Room(ctx, settings);
    this.#directory = new DirectorySync(this.room);
    this.#dueWork = new DueWork(this.room, this.#directory, ctx.storage.kv);
    this.#nextMatch = new NextMatchCreator(this.room);
    this.messages = new MessageHandler(this.room, this.#nextMatch);
  }

  /** Does nothing if the match exists, so that a call which is repeated changes nothing twice. */
  create(matchID: string, options: MatchOptions): Promise<Reply<void>> {
    return this.#change(async (room) => {
      if (room.stored && !room.live) await this.#dueWork.deleteExpired();
      if (room.live) return;
      const game = requireGame(room.settings, options.gameName);
      checkPlayerCount(game, options, room.settings.limits);
      const origin = { matchID, seed: randomText(), now: Date.now() };
      room.create(newMatch(game, options, origin, room.settings.limits));
    });
  }

  describe(gameName: string): Promise<Reply<LobbyAPI.Match>> {
    return this.#reply((room) => lobbyMatchOf(room.requireMatch(gameName), room.presence()));
  }

  table(): Promise<Reply<Table>> {
    return this.#reply((room) => room.table());
  }

  /** As a response, which the Worker passes on without spending its own CPU time on the content. */
  record(): Promise<Reply<Response>> {
    return this.#reply((room) => streamJson(room.record()));
  }

  /** A call with credentials that have a seat already gets that seat again. */
  join(
    gameName: string,
    wanted: PlayerID | undefined,
    person: Occupant,
    address = '',
  ): Promise<Reply<PlayerID>> {
    return this.#change((room) => {
      const match = room.requireMatch(gameName);
      const given = seatGivenTo(match.header, person);
      if (given !== undefined) return given;
      const seat = findFreeSeat(match.header, wanted);
      chargeJoin(match.header, address, room.settings.limits);
      room.commit(fillSeat(match, seat, person, Date.now()), { type: 'join', seat });
      return seat;
    });
  }

  update(claim: SeatClaim, details: Occupant): Promise<Reply<void>> {
    return this.#change((room) => {
      const { seat } = claim;
      const header = withDetails(this.#authenticate(claim), seat, details, Date.now());
      room.commit({ header }, { type: 'update', seat });
    });
  }

  leave(claim: SeatClaim): Promise<Reply<void>> {
    return this.#change(async (room) => {
      this.#authenticate(claim);
      room.leave(claim.seat);
      // A match expires at once when its last person leaves.
      if (!room.live) await this.#dueWork.run();
    });
  }

  playAgain(
    claim: SeatClaim,
    overrides: PlayAgainOverrides,
    address: string,
  ): Promise<Reply<string>> {
    return this.#change(() => {
      this.#authenticate(claim);
      return this.#nextMatch.playAgain(overrides, address);
    });
  }

  /** Takes only WebSocket upgrades. */
  override fetch(request: Request): Response {
    try {
      this.room.settleFlag();
      // On a permissive host, the hello makes a match that does not exist.
      if (!this.room.settings.permissive) this.room.requireMatch();
      return this.room.attendance.connections.accept(addressOf(request));
    } catch (error) {
      return rejectUpgrade(toRefusalInfo(error, 'connect', this.room.matchID));
    }
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const connection = this.room.attendance.connections.find(socket);
    if (!connection) return;
    await this.messages.handle(connection, message);
    await this.#dueWork.runIfOverdue();
  }

  override webSocketClose(socket: WebSocket): void {
    const connection = this.room.attendance.connections.find(socket);
    if (connection) this.room.attendance.disconnect(connection);
    this.room.attendance.connections.release(socket);
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  override alarm(): Promise<void> {
    return this.#dueWork.run();
  }

  /** The match's header. Throws `Refused` unless the claim has the seat's credentials. */
  #authenticate(claim: SeatClaim): MatchHeader {
    const { header } = this.room.requireMatch(claim.gameName);
    checkClaim(header, claim);
    return header;
  }

  /** Runs a call on the match as of now, and turns any error into a refusal. */
  async #reply<Value>(task: RoomTask<Value>): Promise<Reply<Value>> {
    try {
      await this.#dueWork.runIfOverdue();
      this.room.settleFlag();
      return { value: await task(this.room) };
    } catch (error) {
      return { grounds: toRefusalInfo(error, 'request', this.room.matchID) };
    }
  }

  /** Like `#reply`, but also waits for the directory, so that the next listing shows the change. */
  async #change<Value>(task: RoomTask<Value>): Promise<Reply<Value>> {
    const reply = await this.#reply(task);
    await this.#directory.flush();
    return reply;
  }
}
