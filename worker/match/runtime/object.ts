import type { LobbyAPI, PlayerID } from 'boardgame.io';
import { DurableObject } from 'cloudflare:workers';
import type { Table } from '../../../protocol/table';
import { addressOf } from '../../quota';
import { groundsOf, type Reply } from '../../refused';
import type { HostEnv, Settings } from '../../settings';
import { foundMatch, type Plan } from '../core/setup';
import { turnAway } from './connections';
import { Lister } from './directory-sync';
import { hear } from './messages';
import type { Header, Occupant } from '../core/model';
import { Room } from './room';
import { checkClaim, freeSeat, vacated, withDetails, type SeatClaim } from '../core/seats';
import { playAgain, type Wishes } from './rematch';
import { lobbyMatchOf } from '../core/table';
import { recordOf } from '../core/views';
import { expire, wake } from './due-work';

/** One match. Memory is only a cache of its storage and its sockets' attachments. */
export class MatchObject extends DurableObject<HostEnv> {
  readonly #room: Room;
  readonly #lister: Lister;

  constructor(ctx: DurableObjectState, settings: Settings) {
    super(ctx, settings.env);
    this.#room = new Room(ctx, settings);
    this.#lister = new Lister(this.#room);
    this.#room.onNews = () => this.#lister.report();
  }

  create(matchID: string, plan: Plan): Promise<Reply<void>> {
    return this.#change((room) =>
      room.create(foundMatch(matchID, plan, room.settings, Date.now())),
    );
  }

  describe(gameName: string): Promise<Reply<LobbyAPI.Match>> {
    return this.#reply((room) => lobbyMatchOf(room.current(gameName), room.guests.presence()));
  }

  table(): Promise<Reply<Table>> {
    return this.#reply((room) => room.table());
  }

  /** As a response, which the Worker passes on without spending its own time on the content. */
  record(): Promise<Reply<Response>> {
    return this.#reply((room) => Response.json(recordOf(room.current(), room.store)));
  }

  join(gameName: string, wanted: PlayerID | undefined, person: Occupant): Promise<Reply<PlayerID>> {
    return this.#change((room) => {
      const { header } = room.current(gameName);
      const seat = freeSeat(header, wanted);
      room.commit({ header: withDetails(header, seat, person, Date.now()) });
      return seat;
    });
  }

  update(claim: SeatClaim, details: Occupant): Promise<Reply<void>> {
    return this.#change((room) => {
      room.commit({ header: withDetails(this.#proven(claim), claim.seat, details, Date.now()) });
    });
  }

  leave(claim: SeatClaim): Promise<Reply<void>> {
    return this.#change(async (room) => {
      room.commit({ header: vacated(this.#proven(claim), claim.seat, Date.now()) });
      for (const guest of room.guests.of(claim.seat)) {
        room.seeOff(guest, { code: 'bad-credentials', message: 'The player has left the match' });
      }
      if (!room.live) await expire(room, this.#lister);
    });
  }

  playAgain(claim: SeatClaim, wishes: Wishes, address: string): Promise<Reply<string>> {
    return this.#change((room) => {
      this.#proven(claim);
      return playAgain(room, wishes, address);
    });
  }

  override fetch(request: Request): Response {
    const room = this.#room;
    try {
      room.current();
      return room.guests.accept(addressOf(request));
    } catch (error) {
      return turnAway(groundsOf(error, 'connect', room.matchID));
    }
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const guest = this.#room.guests.find(socket);
    if (guest) await hear(this.#room, guest, message);
  }

  override webSocketClose(socket: WebSocket): void {
    const guest = this.#room.guests.find(socket);
    if (guest) this.#room.seeOff(guest);
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  override alarm(): Promise<void> {
    return wake(this.#room, this.#lister);
  }

  #proven(claim: SeatClaim): Header {
    const { header } = this.#room.current(claim.gameName);
    checkClaim(header, claim);
    return header;
  }

  async #reply<Value>(task: (room: Room) => Value | Promise<Value>): Promise<Reply<Value>> {
    try {
      return { value: await task(this.#room) };
    } catch (error) {
      return { grounds: groundsOf(error, 'request', this.#room.matchID) };
    }
  }

  /** Answers once the directory has heard, so that a listing made next shows the change. */
  async #change<Value>(task: (room: Room) => Value | Promise<Value>): Promise<Reply<Value>> {
    const reply = await this.#reply(task);
    await this.#lister.settled();
    return reply;
  }
}
