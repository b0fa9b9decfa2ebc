// What the status line says of players who are away, late or out, to each reader.

import type { PlayerID } from 'boardgame.io';
import { useMemo, useState } from 'preact/hooks';
import { isolatedName } from '../../../protocol/names';
import {
  CLAIM_AFTER_MS,
  claimedSeats,
  fallbackFor,
  otherSides,
  peopleOf,
} from '../../../protocol/permissions';
import { awaitedAt, outOf, playerAt, sideOf, type OutSeat } from '../../../protocol/table';
import { listOf, nameOf } from '../../match-view/names';
import type { OnlineSession } from '../../session/online-session';
import { actionButton, type Prompt, useRecent } from './prompt';
import { text } from './text';

/** What the player's claim at `time` would do. */
function claimEffect({ table: { value: table }, mySeats }: OnlineSession, time: number) {
  const seats = claimedSeats(table, mySeats[0], time);
  if (fallbackFor(table, 'abandonment', seats) !== 'end') return 'goOn';
  return !table.fallbacks?.abandonment && otherSides(table, ...seats).length === 1
    ? 'claim'
    : 'end';
}

export function claimLabel(session: OnlineSession): string {
  return text()[claimEffect(session, session.serverNow())];
}

/** Names the people whom the player's claim at `time` would be against. */
function whoIsAway(session: OnlineSession, time: number): string {
  const seats = claimedSeats(session.table.value, session.mySeats[0], time);
  return text().away(listOf(seats.map((seat) => nameOf(session, seat))), seats.length);
}

/** Adds to what is said of an open `offer`, so that its buttons are never without their subject. */
function besideOffer(offer: Prompt | undefined, detail: string): Prompt {
  return offer ? { ...offer, detail: `${offer.detail} ${detail}`, tall: true } : { detail };
}

export function claimPrompt(session: OnlineSession, offer: Prompt | undefined): Prompt | undefined {
  if (!session.mayAct({ type: 'claim' })) return undefined;
  const now = session.serverNow();
  const detail = claimEffect(session, now) === 'claim' ? text().gone : whoIsAway(session, now);
  return {
    // The claim takes the place of the answers to an offer, so only one that needs none is named.
    ...besideOffer(offer?.headline ? undefined : offer, detail),
    actions: actionButton(session, { type: 'claim' }, claimLabel(session), 'primary'),
  };
}

/** The wait until the player may claim. */
export function countdownPrompt(
  session: OnlineSession,
  claimable: number | undefined,
  offer: Prompt | undefined,
): Prompt | undefined {
  if (claimable === undefined) return undefined;
  // In tens of seconds, because a screen reader says each change.
  const seconds = Math.ceil((claimable - session.serverNow()) / 10_000) * 10;
  // Nothing is said for the first ten seconds, because a reload drops the socket for a moment.
  if (seconds * 1000 >= CLAIM_AFTER_MS) return undefined;
  const effect = claimEffect(session, claimable);
  const wait = text()[`${effect}In`](seconds);
  const detail = effect === 'claim' ? wait : `${whoIsAway(session, claimable)} ${wait}`;
  return besideOffer(offer, detail);
}

/** Says why nothing happens when a side to move has left its seat, or has never shown up. */
export function stalledPrompt(session: OnlineSession): Prompt | undefined {
  const table = session.table.value;
  if (!session.seat.value || table.status !== 'playing') return undefined;
  const left = session.players.find(({ free }) => free)?.replaces;
  if (left !== undefined) return { detail: text().leftSeat(isolatedName(left)) };
  const neverCame = (seat: PlayerID): boolean => {
    const side = sideOf(table, seat);
    const people = peopleOf(table, side);
    const isAway = people.length > 0 && people.every(({ connected }) => !connected);
    return isAway && !table.begun.includes(side);
  };
  return awaitedAt(table).every(neverCame) ? { detail: text().notBegun } : undefined;
}

const standInText = ({ bot, skipped }: OutSeat): string =>
  text().standIn[skipped ? 'skip' : bot === undefined ? 'move' : 'bot'];

/** Tells a player who is out why they only watch, for as long as the match goes on. */
export function ownAbsencePrompt({ table, mySeats, cursor }: OnlineSession): Prompt | undefined {
  const out = outOf(table.value, mySeats[0]);
  if (!out || table.value.status === 'over' || cursor.lookingBack.value) return undefined;
  const detail = `${text().youWentOut[out.reason]} ${standInText(out)}`;
  return { headline: text().youAreOut, detail, kind: 'theirs' };
}

/**
 * Says briefly who has just gone out, or who has missed a move. The one who missed it is told until
 * their next move.
 */
export function useAbsenceNews(session: OnlineSession): Prompt | undefined {
  const table = session.table.value;
  const { out = [], timedOut, missed } = table;
  const [known] = useState(out.length);
  // Frames replace the list with an equal one, which must not count as news again.
  const latest = useMemo(() => (out.length > known ? out.at(-1) : undefined), [out.length]);
  const news = useRecent(latest);
  if (table.status !== 'playing' || session.cursor.lookingBack.value) return undefined;
  if (news) {
    const { name } = playerAt(table, news.seat, news.after);
    const who = name === undefined ? nameOf(session, news.seat) : isolatedName(name);
    return { detail: `${text().wentOut[news.reason](who)} ${standInText(news)}` };
  }
  if (missed?.includes(session.mySeats[0])) return { detail: text().youMissed };
  if (timedOut === undefined) return undefined;
  return { detail: text().missed(nameOf(session, timedOut)) };
}
