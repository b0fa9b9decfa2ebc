import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { CLAIM_AFTER_MS, claimableAt } from '../../../protocol/permissions';
import type { TableAction } from '../../../protocol/table';
import { nameOf } from '../../match-view/names';
import type { Status } from '../../match-view/status';
import { text as common } from '../../ui/text';
import { useTicks } from './Clock';
import type { OnlineSession } from '../../session/online-session';
import { refusalText } from '../../ui/refusals';
import { matchPath } from '../../ui/paths';
import { text } from './text';

const REFUSAL_SHOWN_MS = 6000;

/** What the status line says, and offers, in place of whose turn it is. */
interface Prompt {
  status?: Partial<Status>;
  actions?: VNode;
}

interface ActionButtonProps {
  session: OnlineSession;
  action: TableAction;
  label: string;
  primary?: boolean;
}

function ActionButton({ session, action, label, primary }: ActionButtonProps): VNode {
  return (
    <button
      type="button"
      class={`button small ${primary ? 'primary' : ''}`}
      onClick={() => session.act(action)}
    >
      {label}
    </button>
  );
}

function connectionPrompt(session: OnlineSession): Prompt | undefined {
  const refusal = session.refusal.value;
  if (refusal?.final) {
    return {
      status: { headline: text().closed, detail: refusalText()[refusal.code], kind: 'trouble' },
      actions: (
        <button type="button" class="button primary small" onClick={() => location.reload()}>
          {common().reload}
        </button>
      ),
    };
  }
  if (session.table.value.status === 'over' || session.connection.value === 'open')
    return undefined;
  if (session.connection.value === 'lost') {
    return { status: { headline: text().lost, detail: text().lostWhy, kind: 'trouble' } };
  }
  return { status: { headline: text().connecting, kind: 'theirs' } };
}

function waitingPrompt(session: OnlineSession): Prompt | undefined {
  const { status, seats } = session.table.value;
  if (status !== 'waiting') return undefined;
  const free = seats.filter(({ name }) => name === undefined).length;
  const onlyHere = session.seat.value && ['127.0.0.1', 'localhost'].includes(location.hostname);
  const detail = onlyHere ? text().onlyHere : text().freeSeats(free);
  return { status: { headline: text().waiting, detail, kind: 'theirs' } };
}

function offerPrompt(session: OnlineSession): Prompt | undefined {
  const { offer } = session.table.value;
  if (!offer || !session.seat.value) return undefined;
  if (!session.mayAct({ type: 'answer', accept: true }))
    return { status: { detail: text().offerSent[offer.kind] } };
  return {
    status: {
      headline: text().offered[offer.kind],
      detail: text().offeredBy(nameOf(session, offer.by)),
    },
    actions: (
      <>
        <ActionButton
          session={session}
          action={{ type: 'answer', accept: true }}
          label={text().accept}
          primary
        />
        <ActionButton
          session={session}
          action={{ type: 'answer', accept: false }}
          label={text().decline}
        />
      </>
    ),
  };
}

/** The host does not report a no. An offer that vanishes with no move made must have got one. */
function useDeclinedPrompt(session: OnlineSession): Prompt | undefined {
  const { offer } = session.table.value;
  const steps = session.history.steps.value.length;
  const offeredAt = useRef<number>(undefined);
  if (offer) offeredAt.current = session.mySeats.includes(offer.by) ? steps : undefined;
  else if (offeredAt.current === steps) return { status: { detail: text().declined } };
  else offeredAt.current = undefined;
  return undefined;
}

function claimPrompt(session: OnlineSession, claimable: number | undefined): Prompt | undefined {
  if (claimable === undefined) return undefined;
  if (!session.mayAct({ type: 'claim' })) {
    // In tens of seconds, because a screen reader says each change.
    const waitMs = Math.ceil((claimable - session.serverNow()) / 10_000) * 10_000;
    // Nothing is said for the first ten seconds, because sitting down, a rematch and a reload all
    // drop the socket for a moment.
    return waitMs < CLAIM_AFTER_MS
      ? { status: { detail: text().claimIn(waitMs / 1000) } }
      : undefined;
  }
  return {
    status: { detail: text().gone },
    actions: (
      <ActionButton session={session} action={{ type: 'claim' }} label={text().claim} primary />
    ),
  };
}

function rematchPrompt(session: OnlineSession): Prompt | undefined {
  const { rematch, seats } = session.table.value;
  if (session.cursor.lastRevealed.value.ctx.gameover === undefined) return undefined;
  if (rematch?.matchID !== undefined) {
    return {
      actions: (
        <a class="button small" href={matchPath(rematch.matchID)}>
          {text().rematchGo}
        </a>
      ),
    };
  }
  const wantedBy = rematch?.wantedBy ?? [];
  const asked = wantedBy.includes(session.mySeats[0]);
  // If everybody wants it and the host failed to make it, the button stays, to try again.
  if (asked && seats.some(({ id, bot }) => bot === undefined && !wantedBy.includes(id)))
    return { actions: <span class="tag">{text().rematchSent}</span> };
  if (!session.mayAct({ type: 'rematch' })) return undefined;
  const label = wantedBy.length > 0 && !asked ? text().rematchAccept : text().rematch;
  return {
    actions: <ActionButton session={session} action={{ type: 'rematch' }} label={label} primary />,
  };
}

/** Tells a visitor who came too late for a seat that they are watching, until the next move. */
function useWatchingPrompt(session: OnlineSession): Prompt | undefined {
  const { index, revealedIndex, lastRevealed } = session.cursor;
  const [arrivedAt] = useState(revealedIndex.value);
  const fresh = index.value === arrivedAt && revealedIndex.value === arrivedAt;
  const over = lastRevealed.value.ctx.gameover !== undefined;
  if (session.seat.value || !fresh || over) return undefined;
  return { status: { detail: text().onlyWatching } };
}

/** The wording of the latest refusal, for a few seconds after it. */
function useRecentRefusal(session: OnlineSession): string | undefined {
  const refusal = session.refusal.value;
  const [faded, setFaded] = useState<typeof refusal>();
  useEffect(() => {
    const timer = setTimeout(() => setFaded(refusal), REFUSAL_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [refusal]);
  return refusal && refusal !== faded ? refusalText()[refusal.code] : undefined;
}

/** The most pressing of the prompts. */
export function usePrompt(session: OnlineSession): Prompt {
  const seat = session.seat.value;
  const claimable = seat && claimableAt(session.table.value, seat.playerID);
  useTicks(claimable === undefined ? undefined : 1000);
  const refused = useRecentRefusal(session);
  const watching = useWatchingPrompt(session);
  const declined = useDeclinedPrompt(session);
  const prompt =
    connectionPrompt(session) ??
    waitingPrompt(session) ??
    offerPrompt(session) ??
    claimPrompt(session, claimable) ??
    rematchPrompt(session) ??
    declined ??
    watching ??
    {};
  return refused
    ? { ...prompt, status: { ...prompt.status, detail: refused, kind: 'trouble' } }
    : prompt;
}
