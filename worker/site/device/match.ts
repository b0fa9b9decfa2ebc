// The site's match object: the host's, with seats that browsers can be linked to.
//
// The public methods are called across a deploy, so they never change: see ../../rpc.ts.

import type { PlayerID } from 'boardgame.io';
import type { LinkedMatch } from '../../../protocol/device';
import type { Host } from '../../host';
import type { DeviceLink } from '../../host/match/core/model';
import { checkClaim, type SeatClaim } from '../../host/match/core/claims';
import type { Room } from '../../host/match/runtime/room';
import { matchStub } from '../../host/match/runtime/stub';
import { toRefusalInfo } from '../../host/refused';
import type { Reply, Stub } from '../../host/rpc';
import { findLink, summaryAt, withLink, type LinkedSeat } from './links';
import type { DeviceEnv } from './object';
import { DeviceReporter } from './reporter';

export function withDevices(HostMatch: Host['Match']) {
  return class Match extends HostMatch {
    readonly #reporter: DeviceReporter | undefined;

    constructor(ctx: DurableObjectState, env: DeviceEnv) {
      super(ctx, env);
      this.#reporter = env.DEVICES && new DeviceReporter(this.room, env.DEVICES);
    }

    /**
     * Checks a seat's credentials, and links a browser to it if one is given. That browser is told
     * of the match even if it was linked before, which makes good any report that was lost.
     */
    linkDevice(claim: Omit<SeatClaim, 'gameName'>, link?: DeviceLink): Promise<Reply<LinkedMatch>> {
      return this.#reply(async (room) => {
        const { header } = room.requireMatch();
        checkClaim(header, { ...claim, gameName: header.gameName });
        if (link) {
          this.#link(claim.seat, link);
          await this.#reporter?.report({ ...link, seat: claim.seat });
        }
        const summary = summaryAt(room.requireMatch(), claim.seat, room.presence(), Date.now());
        return { summary, table: room.table() };
      });
    }

    findDevice(deviceID: string): Promise<Reply<LinkedSeat | undefined>> {
      return this.#reply((room) => findLink(room.requireMatch().header, deviceID));
    }

    async #reply<Value>(task: (room: Room) => Value | Promise<Value>): Promise<Reply<Value>> {
      try {
        this.room.settleFlag();
        return { value: await task(this.room) };
      } catch (error) {
        return { grounds: toRefusalInfo(error, 'device', this.room.matchID) };
      }
    }

    #link(seat: PlayerID, link: DeviceLink): void {
      const { header } = this.room.requireMatch();
      if (findLink(header, link.deviceID)?.seat === seat) return;
      this.room.commit({ header: withLink(header, seat, link) }, { type: 'update', seat });
    }
  };
}

type SiteMatch = InstanceType<ReturnType<typeof withDevices>>;

export function siteMatchStub(env: DeviceEnv, matchID: string): Stub<SiteMatch> {
  return matchStub(env, matchID) as Stub<SiteMatch>;
}
