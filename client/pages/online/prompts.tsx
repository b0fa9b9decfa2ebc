// What the status line of an online match says in place of whose turn it is, most pressing first.

import { useRef, useState } from 'preact/hooks';
import { claimableAt } from '../../../protocol/permissions';
import type { ClubOfMatch } from '../../club/in-match';
import { useGame } from '../../games/context';
import type { GameCard } from '../../games/contract';
import { soughtTable } from '../../match-list/new-match';
import type { OnlineSession } from '../../session/online-session';
import { mySeatToMove } from '../../session/session';
import { Button } from '../../ui/Button';
import { explainRefusal, refusalText } from '../../ui/refusals';
import { text as common } from '../../ui/text';
import { useTicks } from '../../ui/timers';
import {
  claimPrompt,
  countdownPrompt,
  ownAbsencePrompt,
  stalledPrompt,
  useAbsenceNews,
} from './absence-prompts';
import { type Prompt, useRecent } from './prompt';
import type { Joining } from './joining';
import { rematchPrompt, useClosedOfferPrompt, useOfferPrompt } from './offer-prompts';
import { otherTermsNotice } from './seeking';
import { hasVacancy } from './SitDown';
import { text } from './text';

function connectionPrompt(session: OnlineSession): Prompt | undefined {
  const refusal = session.refusal.value;
  if (refusal?.final) {
    const [headline, detail] =
      refusal.code === 'game-failed' && !session.seat.value
        ? [text().noSpectators, text().noSpectatorsWhy]
        : [text().closed, refusalText()[refusal.code]];
    return {
      headline,
      detail,
      kind: 'trouble',
      actions: (
        <Button look="primary small" label={common().reload} onClick={() => location.reload()} />
      ),
    };
  }
  if (session.table.value.status === 'over' || session.connection.value === 'open')
    return undefined;
  if (session.connection.value === 'lost') {
    const code = session.connectRefusal.value;
    const why = code ? refusalText()[code] : text().lostWhy;
    const detail = session.table.value.clock?.running ? `${why} ${text().timeGivenBack}` : why;
    return {
      headline: text().lost,
      detail,
      kind: 'trouble',
      actions: <Button look="small" label={common().tryNow} onClick={() => session.start()} />,
    };
  }
  return { headline: text().connecting, kind: 'theirs' };
}

function joiningPrompt(joining: Joining): Prompt | undefined {
  const headline = text().sittingDown;
  if (!joining.unanswered) {
    return joining.busy ? { headline, detail: '', kind: 'theirs' } : undefined;
  }
  return {
    headline,
    detail: joining.refusal ? refusalText()[joining.refusal] : text().seatUnanswered,
    kind: 'trouble',
    actions: (
      <Button
        look="small"
        label={common().tryNow}
        disabled={joining.busy}
        onClick={() => joining.retry()}
      />
    ),
  };
}

function waitingPrompt(session: OnlineSession, card: GameCard, terms?: string): Prompt | undefined {
  const { matchID, status, seats } = session.table.value;
  if (status !== 'waiting') return undefined;
  const free = seats.filter(({ name }) => name === undefined).length;
  const showsLink = session.seat.value && soughtTable(card)?.matchID !== matchID;
  const onlyHere = showsLink && ['127.0.0.1', 'localhost'].includes(location.hostname);
  const detail = terms ?? (onlyHere ? text().onlyHere : text().freeSeats(free));
  return { headline: text().waiting, detail, kind: 'theirs', tall: true };
}

function missedMovesPrompt({ cursor }: OnlineSession): Prompt | undefined {
  if (cursor.missed.value < 2 || cursor.lookingBack.value) return undefined;
  return {
    headline: text().whileAway,
    actions: <Button look="small" label={text().skip} onClick={() => cursor.jumpToEnd()} />,
  };
}

/** Asks for a move again that an outage or an update has cost, until the match goes on. */
function lostMovePrompt(session: OnlineSession, lostToUpdateAt?: number): Prompt | undefined {
  const { stateID } = session.history.latest.value;
  const isToMove = session.table.value.status === 'playing' && mySeatToMove(session) !== undefined;
  if (!isToMove || session.cursor.lookingBack.value) return undefined;
  if (stateID === session.history.unplayedAt.value) return { detail: text().notPlayed };
  return stateID === lostToUpdateAt ? { detail: text().updated } : undefined;
}

function botFaultPrompt({ table }: OnlineSession): Prompt | undefined {
  if (!table.value.botFault) return undefined;
  return { headline: text().botStuck, detail: text().botRetries, kind: 'trouble' };
}

/** Offers a visitor the seat that somebody has left in mid-match. */
function vacancyPrompt(session: OnlineSession, onSit: () => void): Prompt | undefined {
  if (!hasVacancy(session) || session.cursor.lookingBack.value) return undefined;
  return {
    detail: text().freeSeats(session.players.filter(({ free }) => free).length),
    actions: <Button look="small" label={text().sit} onClick={onSit} />,
  };
}

/** Tells a visitor who came too late for a seat that they are watching, until the next move. */
function useWatchingPrompt(session: OnlineSession): Prompt | undefined {
  const { index, revealedIndex, over } = session.cursor;
  const [arrivedAt] = useState(revealedIndex.value);
  const fresh = index.value === arrivedAt && revealedIndex.value === arrivedAt;
  if (session.seat.value || !fresh || over.value) return undefined;
  return { detail: text().onlyWatching };
}

interface PromptOptions {
  joining: Joining;
  onSit: () => void;
  /** The id of the state in which an update cost the player a move. */
  lostToUpdateAt?: number;
  club?: ClubOfMatch;
}

export function usePrompt(
  session: OnlineSession,
  { joining, onSit, lostToUpdateAt, club }: PromptOptions,
): Prompt {
  const seat = session.seat.value;
  const claimable = seat && claimableAt(session.table.value, seat.playerID);
  useTicks(claimable !== undefined || session.table.value.clockWaits ? 1000 : undefined);
  const refusal = useRecent(session.refusal.value);
  const watching = useWatchingPrompt(session);
  // An offer that was refused because another came first is explained by that one's prompt.
  const crossed = refusal?.code === 'offered-lately' && session.table.value.offer !== undefined;
  const explained = useRef<object>(undefined);
  if (crossed) explained.current = refusal;
  const offer = useOfferPrompt(session, crossed);
  const closedOffer = useClosedOfferPrompt(session);
  const absence = useAbsenceNews(session);
  const { card } = useGame();
  const terms = session.cursor.lookingBack.value ? undefined : otherTermsNotice(card, session);

  const prompt =
    connectionPrompt(session) ??
    joiningPrompt(joining) ??
    waitingPrompt(session, card, terms) ??
    claimPrompt(session, offer) ??
    countdownPrompt(session, claimable, offer) ??
    missedMovesPrompt(session) ??
    offer ??
    lostMovePrompt(session, lostToUpdateAt) ??
    botFaultPrompt(session) ??
    club?.prompt(session) ??
    rematchPrompt(session) ??
    ownAbsencePrompt(session) ??
    closedOffer ??
    absence ??
    stalledPrompt(session) ??
    vacancyPrompt(session, onSit) ??
    watching ??
    (terms ? { detail: terms } : {});
  if (!refusal || refusal.final || refusal === explained.current) return prompt;
  return { ...prompt, detail: explainRefusal(refusal), kind: 'trouble' };
}
