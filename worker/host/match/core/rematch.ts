// The options of a match that follows another: a rematch, or the stock server's `playAgain`.

import type { PlayerID } from 'boardgame.io';
import type { ChatLine } from '../../../../protocol/frames';
import { rematchBot } from '../../../../protocol/permissions';
import { rematchSeat, sideOf, type Terms } from '../../../../protocol/table';
import {
  sidesIn,
  type MatchChange,
  type MatchHeader,
  type MatchState,
  type Occupant,
} from './model';
import type { MatchOptions } from './setup';
import { seriesOf } from './table';

/** The options that a `playAgain` request may change. The next match inherits the others. */
export type PlayAgainOverrides = Partial<
  Pick<MatchOptions, 'numPlayers' | 'setupData' | 'unlisted'>
>;

function sameOptions({ gameName, seats, setupData, unlisted, clock }: MatchHeader): MatchOptions {
  return { gameName, numPlayers: seats.length, setupData, unlisted, clock };
}

export function playAgainOptions(header: MatchHeader, overrides: PlayAgainOverrides): MatchOptions {
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
  return { ...sameOptions(header), ...Object.fromEntries(given) };
}

/** A wish for other terms than those that stand is a new offer, to which nobody has agreed. */
export function withRematchWish(header: MatchHeader, seat: PlayerID, terms?: Terms): MatchChange {
  const isSame = JSON.stringify(terms) === JSON.stringify(header.rematch?.terms);
  const agreed = (isSame && header.rematch?.wantedBy) || [];
  if (agreed.includes(seat)) return {};
  return { header: { ...header, rematch: { wantedBy: [...agreed, seat], terms } } };
}

export function withoutRematchWish(header: MatchHeader, seat: PlayerID): MatchHeader {
  const wantedBy = header.rematch?.wantedBy.filter((id) => id !== seat) ?? [];
  return { ...header, rematch: wantedBy.length > 0 ? { ...header.rematch, wantedBy } : undefined };
}

/** Whether every person has asked for a rematch that does not exist yet. */
export function isRematchDue(header: MatchHeader): boolean {
  const { seats, rematch } = header;
  if (!rematch || rematch.matchID !== undefined) return false;
  return Object.keys(seats).every(
    (seat) => rematchBot(header, seat) !== undefined || rematch.wantedBy.includes(seat),
  );
}

/** Everybody moves one seat on, and keeps their credentials, their chat lines and their side's score. */
export function rematchOptions(
  match: MatchState,
  lines: ChatLine[],
  terms = match.header.rematch?.terms,
): MatchOptions {
  const { header } = match;
  const next = (seat: PlayerID) => rematchSeat(seat, header.seats.length);
  const bots: Record<PlayerID, number> = {};
  const people: Record<PlayerID, Occupant> = {};
  for (const [seat, { leftAt: _leftAt, ...person }] of Object.entries(header.seats)) {
    const bot = rematchBot(header, seat);
    if (bot === undefined) people[next(seat)] = person;
    else bots[next(seat)] = bot;
  }

  const sides = sidesIn(match);
  const series = sides.map(() => 0);
  // The score is between the same people. It starts afresh once a seat has changed hands.
  const score = header.former ? series : seriesOf(match);
  score.forEach((points, side) => {
    series[sideOf({ sides }, next(sides[side][0]))] = points;
  });
  const maker = header.maker && next(header.maker);
  const setupData = match.game.table.rematchSetup?.(header.setupData) ?? header.setupData;
  const chat = lines.map((line) => ({ ...line, sender: next(line.sender), earlier: true }));
  const follows = { firstMatchID: header.firstMatchID ?? header.matchID, chat };
  if (terms) return { ...terms, unlisted: true, bots, carried: { people, maker }, follows };
  return { ...sameOptions(header), setupData, bots, carried: { people, maker, series }, follows };
}
