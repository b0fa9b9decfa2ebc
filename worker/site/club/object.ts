// The Durable Object of one club: its entry points for calls, sockets and the alarm.
//
// The public methods are called across a deploy, so they never change: see ../../host/rpc.ts.

import { DurableObject } from 'cloudflare:workers';
import type {
  Archive,
  Club,
  ClubAction,
  ClubResult,
  MemberID,
  Membership,
  TournamentOptions,
} from '../../../protocol/club/club';
import type { ChatFrame } from '../../../protocol/frames';
import type { Limits } from '../../../protocol/limits';
import type { HostApi } from '../../host';
import { parseMessage, validate } from '../../host/input';
import { toRefusalInfo } from '../../host/log';
import { withLine } from '../../host/match/core/chat';
import { chargeChatLine, chargeFrame } from '../../host/match/runtime/allowances';
import { checkChatLength } from '../../host/match/runtime/messages';
import { addressOf, admitsMessage } from '../../host/quota';
import { Refused } from '../../host/refused';
import type { Reply } from '../../host/rpc';
import { hashCredentials, randomText } from '../../host/secrets';
import { DEVICES_PER_SEAT, type DeviceLink } from '../device/links';
import type { DeviceEnv } from '../device/object';
import { act, noteOut, report, requireOrganiser } from './actions';
import { MatchMaker, type ClubsExtension } from './matches';
import {
  addMember,
  holderOf,
  membershipOf,
  newClub,
  noteVisit,
  requireMember,
  viewOf,
  type Holder,
} from './model';
import { ClubRoom } from './room';
import { frameSchema } from './schemas';
import type { Visitor } from './sockets';
import { startTournament } from './tournament';

export interface ClubEnv extends DeviceEnv {
  /** Without it, the site has no clubs. */
  CLUBS?: DurableObjectNamespace;
}

export class ClubObject extends DurableObject<ClubEnv> {
  readonly #room: ClubRoom;
  readonly #matches: MatchMaker;
  readonly #limits: Limits;

  constructor(ctx: DurableObjectState, env: ClubEnv, host: HostApi, extension: ClubsExtension) {
    super(ctx, env);
    this.#matches = new MatchMaker(host, env, extension);
    this.#room = new ClubRoom(ctx, this.#matches);
    this.#limits = host.limitsOf(env);
  }

  /** Does nothing if the club exists. */
  create(clubID: string, name: string, organiserHash: string): Promise<Reply<void>> {
    return this.#reply((room) => {
      if (room.exists) return;
      room.store(newClub({ clubID, name, organiserHash, secret: randomText() }, Date.now()));
    });
  }

  /** Waits for the matches that are being made, so that a seat which is due is in the answer. */
  read(keyHash?: string): Promise<Reply<{ club: Club; you: Membership; here: MemberID[] }>> {
    return this.#reply(async (room) => {
      room.current();
      await room.settle();
      const club = room.current();
      return { club: viewOf(club), you: membershipOf(club, keyHash), here: room.sockets.here() };
    });
  }

  /** `byHash` is of the key that the request came with: the organiser adds people to a locked club too. */
  join(holder: Holder, name: string, byHash?: string): Promise<Reply<MemberID>> {
    return this.#reply((room) =>
      room.change((club, now) => {
        const isLetIn = byHash === club.organiserHash || holderOf(club, holder.keyHash);
        if (club.locked && !isLetIn) throw new Refused('club-locked', 'The club is locked');
        const { memberID } = addMember(club, holder, name, this.#limits);
        noteVisit(club, holder.keyHash, now);
        return memberID;
      }),
    );
  }

  act(holder: Holder, action: ClubAction): Promise<Reply<void>> {
    return this.#reply(async (room) => {
      membershipOf(room.current(), holder.keyHash);
      const sides =
        action.type === 'openTable' ? await this.#matches.check(action.terms) : undefined;
      room.change((club, now) => act(club, action, { holder, limits: this.#limits, now, sides }));
    });
  }

  start(keyHash: string, options: TournamentOptions): Promise<Reply<void>> {
    return this.#reply(async (room) => {
      requireOrganiser(room.current(), keyHash);
      const { gameName, setupData, clock, botLevel } = options;
      await this.#matches.check({ gameName, numPlayers: 2, setupData, clock }, botLevel);
      room.change((club, now) => startTournament(club, options, now));
    });
  }

  /** Has a browser told of a member's matches, in place of any other member's. Gives the club's name. */
  linkDevice(keyHash: string, link: DeviceLink): Promise<Reply<string>> {
    const isThis = ({ deviceID }: DeviceLink) => deviceID === link.deviceID;
    return this.#reply((room) =>
      room.change((club) => {
        const { memberID } = membershipOf(club, keyHash);
        for (const member of club.members) {
          const { devices } = member;
          if (member.memberID !== memberID) member.devices = devices.filter((one) => !isThis(one));
          else if (!devices.some(isThis))
            member.devices = [...devices, link].slice(-DEVICES_PER_SEAT);
        }
        return club.name;
      }),
    );
  }

  /** A match's end. A club that has been deleted has no use for it. */
  report(id: number, result?: ClubResult): Promise<Reply<void>> {
    return this.#reply((room) => {
      if (room.exists) room.change((club, now) => report(club, id, result, now));
    });
  }

  /** The seats of a match whose players are free again, although it goes on. */
  noteOut(id: number, out: number[]): Promise<Reply<void>> {
    return this.#reply((room) => {
      if (room.exists) room.change((club) => noteOut(club, id, out));
    });
  }

  readPast(startedAt: number): Promise<Reply<Archive>> {
    return this.#reply((room) => room.archive(startedAt));
  }

  /** Without a key, it is the site's owner who asks. */
  delete(keyHash?: string): Promise<Reply<void>> {
    return this.#reply((room) => {
      const club = room.current();
      if (keyHash !== undefined) requireOrganiser(club, keyHash);
      return room.delete();
    });
  }

  /** Takes only WebSocket upgrades. The hello finds out whether there is a club. */
  override fetch(request: Request): Response {
    return this.#room.sockets.accept(addressOf(request));
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const { sockets } = this.#room;
    const visitor: Visitor | null = socket.deserializeAttachment();
    if (!visitor) return;
    try {
      const json = parseMessage(message, this.#limits);
      const frame = validate(frameSchema, json, 'malformed', 'frame');
      if (frame.type === 'chat') this.#chat(visitor, frame);
      else await this.#hello(socket, frame.key);
    } catch (error) {
      const refusal = toRefusalInfo(error, 'club');
      const quota = { env: this.env, limits: this.#limits };
      const mayGoOn =
        visitor.memberID && (await admitsMessage(visitor.address, 'messagesPerMinute', quota));
      if (mayGoOn) sockets.send(socket, { type: 'refusal', ...refusal, final: false });
      else sockets.close(socket, refusal);
    }
  }

  override webSocketClose(socket: WebSocket): void {
    this.#room.sockets.close(socket);
  }

  override webSocketError(socket: WebSocket): void {
    this.#room.sockets.close(socket);
  }

  override alarm(): Promise<void> {
    return this.#room.handleAlarm();
  }

  async #hello(socket: WebSocket, key: string | undefined): Promise<void> {
    const room = this.#room;
    const keyHash = await hashCredentials(key);
    const visitor: Visitor | null = socket.deserializeAttachment();
    if (!visitor) return;
    if (visitor.isSynced) throw new Refused('malformed', 'A socket says hello only once');
    room.change((draft, now) => noteVisit(draft, keyHash, now));
    const club = room.current();
    const you = membershipOf(club, keyHash);
    room.sockets.admit(socket, { ...visitor, keyHash, memberID: you.memberID });
    const [here, chat] = [room.sockets.here(), you.memberID ? room.chat() : []];
    room.sockets.send(socket, {
      type: 'sync',
      club: viewOf(club),
      you,
      here,
      chat,
      now: Date.now(),
    });
    // After a restart, a match may be waiting for players who have yet to be given its seats.
    this.ctx.waitUntil(room.settle());
  }

  #chat({ memberID, address }: Visitor, frame: ChatFrame): void {
    if (!memberID) throw new Refused('not-seated', 'Only a member can write in the chat');
    const room = this.#room;
    const club = room.current();
    checkChatLength(frame.payload, this.#limits);
    chargeChatLine(club.clubID, memberID, this.#limits);
    chargeFrame(address, this.#limits);
    // Without counts: a club lasts for years, so only the rates limit its members.
    const lines = withLine(
      { lines: room.chat(), counts: {} },
      memberID,
      frame,
      this.#limits,
    )?.lines;
    if (!lines) return;
    const line = { ...lines.at(-1)!, senderName: requireMember(club, memberID).name };
    room.saveChat(lines.with(-1, line));
    room.sockets.broadcast((visitor) => (visitor.memberID ? { type: 'chat', line } : undefined));
  }

  /** Runs a call, and turns any error into a refusal. */
  async #reply<Value>(task: (room: ClubRoom) => Value | Promise<Value>): Promise<Reply<Value>> {
    try {
      return { value: await task(this.#room) };
    } catch (error) {
      return { grounds: toRefusalInfo(error, 'club') };
    }
  }
}
