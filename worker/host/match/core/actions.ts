// Table actions, such as resigning or seating a bot. protocol/permissions.ts says which are
// allowed; this file says what each changes.

import type { PlayerID } from 'boardgame.io';
import { claimedSeats, crossesDrawOffer, whyNot } from '../../../../protocol/permissions';
import type { RefusalCode } from '../../../../protocol/refusals';
import type { Table, TableAction } from '../../../../protocol/table';
import { Refused } from '../../refused';
import { dropOut } from './dropouts';
import { abortMatch } from './endings';
import type { MatchChange, MatchState, StepReader } from './model';
import { acceptOffer, closeOffer, makeOffer } from './offers';
import { withRematchWish } from './rematch';
import { botOccupant, fillSeat, vacateSeat } from './seats';

/** The end of a refusal's message, by its code. */
const CAUSES: Partial<Record<RefusalCode, string>> = {
  'match-over': 'the match is over',
  'not-started': 'a seat is still free',
  'offered-lately': 'an offer stands, or this side made one a moment ago',
  'no-offer': 'no such offer stands',
  'seat-not-found': 'there is no such seat',
  'seat-taken': 'that seat is taken',
  'bad-bot': 'the host has no bot of that level',
};

export interface ActionRequest {
  seat: PlayerID;
  action: TableAction;
  /** The table as clients see it, so that the host and a site's buttons judge by the same facts. */
  table: Table;
}

/** What a seat's action at the table changes. Throws `Refused` if the seat may not. */
export function applyAction(
  match: MatchState,
  request: ActionRequest,
  read: StepReader,
  now: number,
): MatchChange {
  const { seat, action, table } = request;
  const code = whyNot(table, seat, action, now);
  if (code) throw new Refused(code, `No ${action.type}: ${CAUSES[code] ?? 'it is not open now'}`);
  const { game, header } = match;

  switch (action.type) {
    case 'resign':
      return dropOut(match, [seat], 'resignation', now);
    case 'abort':
      return abortMatch(match, now, seat);
    case 'claim':
      return dropOut(match, claimedSeats(table, seat, now), 'abandonment', now);
    case 'offer':
      if (crossesDrawOffer(table, seat, action)) return acceptOffer(match, request, read, now);
      return makeOffer(match, request, action.kind, read, now);
    case 'answer':
      return action.accept
        ? acceptOffer(match, request, read, now)
        : closeOffer(match, seat, 'declined');
    case 'withdraw':
      if (table.offer) return closeOffer(match, seat, 'withdrawn');
      return { header: withRematchWish(header, seat, false) };
    case 'rematch':
      if (header.rematch?.wantedBy.includes(seat)) return {};
      return { header: withRematchWish(header, seat, true) };
    case 'seatBot':
      return fillSeat(match, action.seat, botOccupant(game, action.level), now);
    case 'unseatBot':
      return vacateSeat(match, action.seat, now);
  }
}
