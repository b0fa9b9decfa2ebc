// What a seat may make its match write beyond moves. Each kind of write has a rate, which stops a
// loop, and a total for the match's life, which is counted in the very row that is written.
//
// Leaving, starting, answering an offer, going out and ending the match are never refused: each is paid for
// by the join or the offer before it, or happens once.

import type { PlayerID } from 'boardgame.io';
import type { Limits } from '../../../../protocol/limits';
import type { TableAction } from '../../../../protocol/table';
import type { CommitCause } from '../../extension';
import { HOUR, MINUTE, requireRate, withinRate } from '../../rates';
import { Refused } from '../../refused';
import type { MatchHeader } from '../core/model';
import type { Viewer } from '../core/views';

const FREE_ACTIONS: TableAction['type'][] = ['answer', 'resign', 'claim', 'start'];

const spentOf = (header: MatchHeader, account: string): number => header.spent?.[account] ?? 0;

function withOneSpent(header: MatchHeader, account: string): MatchHeader {
  return { ...header, spent: { ...header.spent, [account]: spentOf(header, account) + 1 } };
}

/** Throws `Refused`, with `rule` as its message, if the account has had its `total`. */
function spend(header: MatchHeader, account: string, total: number, rule: string): MatchHeader {
  if (spentOf(header, account) >= total) throw new Refused('allowance-spent', rule);
  return withOneSpent(header, account);
}

/** Counts a change of the header against what caused it. Throws `Refused` if it is one too many. */
export function chargeCommit(header: MatchHeader, cause: CommitCause, limits: Limits): MatchHeader {
  const { rejoinsPerMatch, changesPerSeat, changesPerMinute } = limits;
  if (cause.type === 'join') {
    const rule = `The seats of a match may be taken again ${rejoinsPerMatch} times`;
    return spend(header, 'joins', header.seats.length + rejoinsPerMatch, rule);
  }
  const isChange =
    cause.type === 'update' ||
    (cause.type === 'action' &&
      (!FREE_ACTIONS.includes(cause.action.type) || 'terms' in cause.action));
  if (!isChange) return header;
  const account = `changes ${cause.seat}`;
  const rule = `A seat may make ${changesPerSeat} changes in a match`;
  const charged = spend(header, account, changesPerSeat, rule);
  const rateRule = `A seat may make ${changesPerMinute} changes a minute`;
  requireRate(`${account} ${header.matchID}`, changesPerMinute, MINUTE, rateRule);
  return charged;
}

/** Keeps one address from using up a match's joins in a hurry. */
export function chargeJoin(header: MatchHeader, address: string, { rejoinsPerHour }: Limits): void {
  const rule = `One address may take a seat of a match again ${rejoinsPerHour} times an hour`;
  const uses = header.seats.length + rejoinsPerHour;
  requireRate(`joins ${address} ${header.matchID}`, uses, HOUR, rule);
}

/** A chat line's total is counted in the chat's own row: see ../core/chat.ts. */
export function chargeChatLine(matchID: string, seat: PlayerID, limits: Limits): void {
  const uses = limits.chatLinesPerMinute;
  const rule = `At most ${uses} chat lines a minute`;
  requireRate(`chat ${seat} ${matchID}`, uses, MINUTE, rule, 'too-many-messages');
}

/** Counts a frame that writes against its address, so that many seats do not multiply the rates. */
export function chargeFrame(address: string, { writesPerHour }: Limits): void {
  const rule = `One address may send ${writesPerHour} chat lines and offers an hour`;
  if (address !== '') requireRate(`frames ${address}`, writesPerHour, HOUR, rule);
}

/** Spectators have no seat, so theirs are counted by address, with room for a whole audience. */
export function chargeHello(matchID: string, viewer: Viewer, address: string, limits: Limits) {
  const uses = limits.connectsPerMinute + (viewer === null ? limits.spectators : 0);
  const key = `hellos ${viewer ?? `from ${address}`} ${matchID}`;
  requireRate(key, uses, MINUTE, `At most ${uses} connections a minute`);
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
