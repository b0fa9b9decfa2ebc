// Which browsers hold which seats of a match, and what each of them is told. Pure.

import type { PlayerID } from 'boardgame.io';
import { summaryOf, type MatchSummary } from '../../../protocol/device';
import { briefSetup } from '../../../protocol/presets';
import type { AttachedMatch, MatchSnapshot } from '../../host';

/** Each costs a call when the seat has news. A further browser replaces the seat's oldest. */
export const DEVICES_PER_SEAT = 4;

/** A browser that holds a seat. A seat's links are stored as its `seatData`. */
export interface DeviceLink {
  deviceID: string;
  /** The seat's credentials, encrypted with a key that only that browser's cookie gives. */
  sealedCredentials: string;
}

export interface LinkedSeat extends DeviceLink {
  seat: PlayerID;
}

/** Its data is the seats that were written to while away, and have not been back since. */
export type MatchWithLinks = AttachedMatch<PlayerID[], DeviceLink[]>;
export type Snapshot = MatchSnapshot<DeviceLink[]>;

type HasLinks = Pick<Snapshot, 'seatData'>;

export function linksOf({ seatData }: HasLinks): LinkedSeat[] {
  return seatData.flatMap((links = [], seat) =>
    links.map((link) => ({ ...link, seat: `${seat}` })),
  );
}

export function findLink(match: HasLinks, deviceID: string): LinkedSeat | undefined {
  return linksOf(match).find((link) => link.deviceID === deviceID);
}

/** A browser holds one seat in a match, so linking it to one takes it from any other. */
export function withLink(
  { seatData }: HasLinks,
  seat: PlayerID,
  link: DeviceLink,
): HasLinks['seatData'] {
  return seatData.map((links, index) => {
    const others = links?.filter(({ deviceID }) => deviceID !== link.deviceID);
    return index === Number(seat) ? [...(others ?? []), link].slice(-DEVICES_PER_SEAT) : others;
  });
}

/** `present` says that the seat's player is looking at the match. */
export function summaryAt(
  match: Snapshot,
  seat: PlayerID,
  present: boolean,
  now: number,
): MatchSummary {
  const { table, stateID, updatedAt, movedAt } = match;
  const { kind, how } = table.closedOffer ?? {};
  return summaryOf(table, seat, {
    setup: briefSetup(match.setupData),
    stateID,
    turn: match.turnOf(seat),
    updatedAt,
    asOf: now,
    present,
    takenBackAt: kind === 'takeback' && how === 'accepted' ? movedAt : undefined,
  });
}

/**
 * What a change must alter for a seat's browsers to be told. A player who is looking at the match
 * sees the turns there, so live play is never reported.
 */
export function newsIn(summary: MatchSummary): string {
  const { status, opponents, result, rematchOfferedBy, takenBackAt } = summary;
  const { present, yourTurn, flagAt, offered, offeredGame } = summary;
  const turn = present ? [] : [yourTurn, flagAt !== undefined, offered];
  const rematch = [rematchOfferedBy, offeredGame];
  return JSON.stringify([status, opponents, result, rematch, takenBackAt, ...turn]);
}
