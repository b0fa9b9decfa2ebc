// What the status line says of offers and of the rematch, to each reader.

import { useRef } from 'preact/hooks';
import { rematchBot } from '../../../protocol/permissions';
import {
  isContending,
  sideOf,
  type Offer,
  type OfferKind,
  type Seat,
} from '../../../protocol/table';
import { useGame } from '../../games/context';
import type { GameView } from '../../games/contract';
import { describeTerms } from '../../games/describe';
import { listOf, nameOf } from '../../match-view/names';
import type { OnlineSession } from '../../session/online-session';
import { Button } from '../../ui/Button';
import { matchPath } from '../../ui/paths';
import { actionButton, type Prompt, useRecent } from './prompt';
import { text } from './text';

/** The moves that a takeback would remove, between isolates so that no translation touches them. */
function movesTakenBack({ history }: OnlineSession, { by }: Offer, view: GameView): string {
  const steps = history.steps.value;
  const first = steps.findLastIndex(({ move }) => move?.playerID === by);
  const moves = steps
    .slice(Math.max(first, 0))
    .flatMap((step) => (step.move ? view.notate(step) : []));
  return `\u2068${moves.join(', ')}\u2069`;
}

/** The prompt for an open offer. `crossed` means that it came just before this player's own. */
export function useOfferPrompt(session: OnlineSession, crossed: boolean): Prompt | undefined {
  const { view } = useGame();
  const { offer } = session.table.value;
  const [seat] = session.mySeats;
  if (!offer || seat === undefined || !isContending(session.table.value, seat)) return undefined;
  const { kind, by } = offer;
  const moves = kind === 'takeback' ? movesTakenBack(session, offer, view) : '';
  const answer = (accept: boolean) => ({ type: 'answer', accept, kind, by }) as const;

  if (session.mayAct(answer(true))) {
    return {
      headline: crossed ? text().askedFirst : text().offered[kind],
      detail: text().asks[kind](nameOf(session, by), moves),
      tall: true,
      actions: (
        <>
          {actionButton(session, answer(true), text().accept, 'primary')}
          {actionButton(session, answer(false), text().decline)}
        </>
      ),
    };
  }
  if (!session.mayAct({ type: 'withdraw' })) return { detail: text().awaitingOthers };
  const sent = session.mySeats.includes(by)
    ? text().offerSent[kind](moves)
    : text().asks[kind](nameOf(session, by), moves);
  return { detail: sent, actions: actionButton(session, { type: 'withdraw' }, text().withdraw) };
}

/** What became of the last offer. One that is gone with no word from the host has lapsed. */
export function useClosedOfferPrompt(session: OnlineSession): Prompt | undefined {
  const table = session.table.value;
  const { offer, closedOffer } = table;
  const [seat] = session.mySeats;
  const ownOffer = useRef<{ kind: OfferKind }>(undefined);
  if (offer) ownOffer.current = sideOf(table, offer.by) === sideOf(table, seat) ? offer : undefined;
  // Through an outage the page may have missed an answer, so it cannot tell.
  if (closedOffer || session.connection.value !== 'open') ownOffer.current = undefined;
  const lapsed = useRecent(offer ? undefined : ownOffer.current);

  if (seat === undefined || table.status !== 'playing') return undefined;
  if (!closedOffer) return lapsed && { detail: text().lapsed[lapsed.kind] };
  const { kind, how, closedBy } = closedOffer;
  if (how === 'accepted') return { detail: text().takenBack };
  if (closedBy === seat) return undefined;
  return { detail: text().closedBy[how][kind](nameOf(session, closedBy)) };
}

export function rematchPrompt(session: OnlineSession): Prompt | undefined {
  const { rematch, seats } = session.table.value;
  if (!session.cursor.over.value) return undefined;
  if (rematch?.matchID !== undefined) {
    return {
      actions: <Button look="small" label={text().rematchGo} href={matchPath(rematch.matchID)} />,
    };
  }
  const wantedBy = rematch?.wantedBy ?? [];
  const asked = wantedBy.includes(session.mySeats[0]);
  // If everybody wants it and the host failed to make it, the button stays, to try again.
  const isAwaited = ({ id }: Seat) =>
    rematchBot(session.table.value, id) === undefined && !wantedBy.includes(id);
  const { terms } = rematch ?? {};
  const proposal = terms && {
    detail: text().proposes(nameOf(session, wantedBy[0]), describeTerms(terms)),
  };
  if (asked && seats.some(isAwaited)) {
    const names = listOf(seats.filter(isAwaited).map(({ id }) => nameOf(session, id)));
    return {
      headline: terms ? text().gameSent : text().rematchSent,
      detail: (terms ? `${describeTerms(terms)}. ` : '') + text().awaitingAnswer(names),
      won: false,
      actions: actionButton(session, { type: 'withdraw' }, text().withdraw),
    };
  }
  if (!session.mayAct({ type: 'rematch' })) return undefined;
  const label = wantedBy.length > 0 && !asked ? text().rematchAccept : text().rematch;
  const action = { type: 'rematch', terms } as const;
  return {
    ...proposal,
    actions: actionButton(session, action, terms ? text().accept : label, 'primary'),
  };
}
