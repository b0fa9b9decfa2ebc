// Which browsers hold which seats of a match, and what each of them is told. Pure, like match/core.

import type { PlayerID } from 'boardgame.io';
import { summaryOf, type MatchSummary } from '../../../protocol/device';
import {
  type DeviceLink,
  type MatchHeader,
  type MatchState,
  type Presence,
  type StoredStep,
} from '../../host/match/core/model';
import { tableOf } from '../../host/match/core/table';

/** Each costs a call when the seat has news. A further browser replaces the seat's oldest. */
export const DEVICES_PER_SEAT = 4;

export interface LinkedSeat extends DeviceLink {
  seat: PlayerID;
}

export function linksOf({ seats }: Pick<MatchHeader, 'seats'>): LinkedSeat[] {
  return seats.flatMap(({ devices = [] }, seat) =>
    devices.map((link) => ({ ...link, seat: `${seat}` })),
  );
}

export function findLink(header: MatchHeader, deviceID: string): LinkedSeat | undefined {
  return linksOf(header).find((link) => link.deviceID === deviceID);
}

/** A browser holds one seat in a match, so linking it to one takes it from any other. */
export function withLink(header: MatchHeader, seat: PlayerID, link: DeviceLink): MatchHeader {
  const seats = header.seats.map((occupant, index) => {
    const others = occupant.devices?.filter(({ deviceID }) => deviceID !== link.deviceID);
    const isTarget = index === Number(seat);
    const devices = isTarget ? [...(others ?? []), link].slice(-DEVICES_PER_SEAT) : others;
    return { ...occupant, devices };
  });
  return { ...header, seats };
}

/** `ctx.turn`, and a fraction that grows each time that a stage calls the seat within that turn. */
function turnOf({ state, called }: StoredStep, seat: PlayerID): number {
  const times = called?.[seat] ?? 0;
  return state.ctx.turn + times / (times + 1);
}

export function summaryAt(
  match: MatchState,
  seat: PlayerID,
  presence: Presence,
  now: number,
): MatchSummary {
  const { header, step } = match;
  const table = tableOf(match, presence);
  const { kind, how } = table.closedOffer ?? {};
  return summaryOf(table, seat, {
    stateID: step.state._stateID,
    turn: turnOf(step, seat),
    updatedAt: Math.max(header.activeAt, step.at),
    asOf: now,
    present: presence.watching.has(seat),
    takenBackAt: kind === 'takeback' && how === 'accepted' ? step.at : undefined,
  });
}

/**
 * What a change must alter for a seat's browsers to be told. A player who is looking at the match
 * sees the turns there, so live play is never reported.
 */
export function newsIn(summary: MatchSummary): string {
  const { status, opponents, result, rematchOfferedBy, present, yourTurn, flagAt } = summary;
  const turn = present ? [] : [yourTurn, flagAt !== undefined, summary.offered];
  return JSON.stringify([
    status,
    opponents,
    result,
    rematchOfferedBy,
    summary.takenBackAt,
    ...turn,
  ]);
}
