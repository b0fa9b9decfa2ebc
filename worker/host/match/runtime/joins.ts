// Seats a person who joins through the Lobby API.

import type { PlayerID } from 'boardgame.io';
import { asJson } from '../../../../protocol/json';
import { requireApproval } from '../../hooks';
import type { Occupant } from '../core/model';
import { fillSeat, findFreeSeat, seatGivenTo } from '../core/seats';
import { chargeJoin } from './allowances';
import { TaskQueue } from './queue';
import type { Room } from './room';

export interface JoinRequest {
  gameName: string;
  wanted: PlayerID | undefined;
  person: Occupant;
  address: string;
  headers: Record<string, string>;
}

export class JoinHandler {
  readonly #room: Room;
  /** Keeps a seat for the person whom `onJoin` is being asked about. */
  readonly #queue = new TaskQueue();

  constructor(room: Room) {
    this.#room = room;
  }

  /** A request that has been given a seat before gets that seat again. */
  join(request: JoinRequest): Promise<PlayerID> {
    return this.#queue.run(() => this.#join(request));
  }

  async #join({ gameName, wanted, person, address, headers }: JoinRequest): Promise<PlayerID> {
    const room = this.#room;
    const { header } = room.requireMatch(gameName);
    const given = seatGivenTo(header, person);
    if (given !== undefined) return given;
    const seat = findFreeSeat(room.requireMatch(), wanted);
    chargeJoin(header, address, room.settings.limits);

    const { hooks, env } = room.settings;
    const { matchID, tag } = header;
    const joiner = { playerID: seat, playerName: person.name!, data: person.data, headers };
    const event = asJson({ matchID, gameName, tag, ...joiner });
    if (hooks.onJoin) await requireApproval('onJoin', matchID, () => hooks.onJoin!(event, env));
    room.settleFlag();
    const match = room.requireMatch();
    // A bot may have been seated meanwhile, or the match may have ended.
    findFreeSeat(match, seat);
    // Only a permissive host has any.
    const withoutCredentials = room.attendance.connections.all().filter(({ viewer }) => {
      return typeof viewer === 'string' && !match.header.seats[Number(viewer)].credentialsHash;
    });
    room.commit(fillSeat(match, seat, person, Date.now()), { type: 'join', seat });
    const message = 'Somebody has joined the match, so its seats need credentials now';
    for (const connection of withoutCredentials) {
      room.attendance.disconnect(connection, { code: 'bad-credentials', message });
    }
    return seat;
  }
}
