// What a seat may make its match write beyond moves. Each kind of write has a rate, which stops a
// loop, and a total for the match's life, which is counted in the very row that is written.
//
// Leaving, answering an offer and going out or ending the match are never refused: each is paid for by the join
// or the offer before it, or happens once.

import type { PlayerID } from 'boardgame.io';
import type { Limits } from '../../../../protocol/limits';
import type { TableAction } from '../../../../protocol/table';
import type { CommitCause } from '../../extension';
import { HOUR, MINUTE, withinRate } from '../../rates';
import { Refused } from '../../refused';
import type { MatchHeader } from '../core/model';
import type { Viewer } from '../core/views';

const FREE_ACTIONS: TableAction['type'][] = ['answer', 'resign', 'claim'];

const spentOf = (header: MatchHeader, account: string): number => header.spent?.[account] ?? 0;

function withOneSpent(header: MatchHeader, account: string): MatchHeader {
  return { ...header, spent: { ...header.spent, [account]: spentOf(header, account) + 1 } };
}

function requireRate(allowed: boolean, rule: string, retryAfter?: number): void {
  if (!allowed) throw new Refused('too-many-requests', rule, { retryAfter });
}

/** Counts a change of the header against what caused it. Throws `Refused` if it is one too many. */
export function chargeCommit(header: MatchHeader, cause: CommitCause, limits: Limits): MatchHeader {
  const { rejoinsPerMatch, changesPerSeat, changesPerMinute } = limits;
  if (cause.type === 'join') {
    if (spentOf(header, 'joins') < header.seats.length + rejoinsPerMatch)
      return withOneSpent(header, 'joins');
    throw new Refused(
      'allowance-spent',
      `The seats of a match may be taken again ${rejoinsPerMatch} times`,
    );
  }
  const isChange =
    cause.type === 'update' ||
    (cause.type === 'action' && !FREE_ACTIONS.includes(cause.action.type));
  if (!isChange) return header;
  const account = `changes ${cause.seat}`;
  if (spentOf(header, account) >= changesPerSeat) {
    throw new Refused('allowance-spent', `A seat may make ${changesPerSeat} changes in a match`);
  }
  requireRate(
    withinRate(`${account} ${header.matchID}`, changesPerMinute, MINUTE),
    `A seat may make ${changesPerMinute} changes a minute`,
  );
  return withOneSpent(header, account);
}

/** Keeps one address from using up a match's joins in a hurry. */
export function chargeJoin(header: MatchHeader, address: string, { rejoinsPerHour }: Limits): void {
  const uses = header.seats.length + rejoinsPerHour;
  requireRate(
    withinRate(`joins ${address} ${header.matchID}`, uses, HOUR),
    `One address may take a seat of a match again ${rejoinsPerHour} times an hour`,
    HOUR / uses,
  );
}

/** A chat line's total is counted in the chat's own row: see ../core/chat.ts. */
export function chargeChatLine(
  matchID: string,
  seat: PlayerID,
  { chatLinesPerMinute }: Limits,
): void {
  if (withinRate(`chat ${seat} ${matchID}`, chatLinesPerMinute, MINUTE)) return;
  throw new Refused('too-many-messages', `At most ${chatLinesPerMinute} chat lines a minute`);
}

/** Counts a frame that writes against its address, so that many seats do not multiply the rates. */
export function chargeFrame(address: string, { writesPerHour }: Limits): void {
  requireRate(
    address === '' || withinRate(`frames ${address}`, writesPerHour, HOUR),
    `One address may send ${writesPerHour} chat lines and offers an hour`,
  );
}

/** Spectators have no seat, so theirs are counted by address, with room for a whole audience. */
export function chargeHello(
  matchID: string,
  viewer: Viewer,
  address: string,
  limits: Limits,
): void {
  const uses = limits.connectsPerMinute + (viewer === null ? limits.spectators : 0);
  requireRate(
    withinRate(`hellos ${viewer ?? `from ${address}`} ${matchID}`, uses, MINUTE),
    `At most ${uses} connections a minute`,
  );
}

/** Whether the seat's comings and goings are still noted. They cannot be refused, only ignored. */
export function hasVisitsLeft(header: MatchHeader, seat: PlayerID, limits: Limits): boolean {
  return spentOf(header, `visits ${seat}`) < limits.visitsPerSeat;
}

export function withVisit(header: MatchHeader, seat: PlayerID): MatchHeader {
  return withOneSpent(header, `visits ${seat}`);
}

/** Whether to announce that a page was hidden or shown, which one that flickers does all the time. */
export function admitsVisibilityChange(matchID: string, seat: PlayerID, limits: Limits): boolean {
  return withinRate(`visibility ${seat} ${matchID}`, limits.connectsPerMinute, MINUTE);
}
