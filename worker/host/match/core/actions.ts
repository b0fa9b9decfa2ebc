// Table actions, such as resigning or seating a bot. protocol/permissions.ts says which are
// allowed; this file says what each changes.

import type { Limits } from '../../../../protocol/limits';
import { claimedSeats, crossesDrawOffer, whyNot } from '../../../../protocol/permissions';
import type { RefusalCode } from '../../../../protocol/refusals';
import type { TableAction } from '../../../../protocol/table';
import { Refused } from '../../refused';
import { dropOut } from './dropouts';
import { startEarly } from './early-start';
import { abortMatch } from './endings';
import type { MatchChange, MatchState } from './model';
import { acceptOffer, closeOffer, makeOffer, type Actor } from './offers';
import { withoutRematchWish, withRematchWish } from './rematch';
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

/** What a seat's action at the table changes. Throws `Refused` if the seat may not. */
export function applyAction(
  match: MatchState,
  actor: Actor,
  action: TableAction,
  { seed, limits }: { seed: string; limits: Limits },
): MatchChange {
  const { seat, table, now } = actor;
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
      if (crossesDrawOffer(table, seat, action)) return acceptOffer(match, actor);
      return makeOffer(match, actor, action.kind);
    case 'answer':
      if (action.accept) return acceptOffer(match, actor);
      return { header: closeOffer(match, seat, 'declined') };
    case 'withdraw':
      if (table.offer) return { header: closeOffer(match, seat, 'withdrawn') };
      return { header: withoutRematchWish(header, seat) };
    case 'rematch':
      return withRematchWish(header, seat, action.terms);
    case 'start':
      return startEarly(match, { seed, now }, limits);
    case 'seatBot':
      return fillSeat(match, action.seat, botOccupant(game, action.level), now);
    case 'unseatBot':
      return vacateSeat(match, action.seat, now);
    case 'removeGuest':
      // The room then makes the guest leave, which also concerns their chat and connections.
      return {};
  }
}
