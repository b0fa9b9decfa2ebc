import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { CLAIM_AFTER_MS, claimableAt } from '../../../protocol/permissions';
import type { TableAction } from '../../../protocol/table';
import type { Status } from '../../match-view/status';
import { text as common } from '../../ui/text';
import { useTicks } from './Clock';
import type { OnlineMatch } from '../../session/online-session';
import { refusalText } from './refusals';
import { matchPath } from '../../storage/seats';
import { text } from './text';

const REFUSAL_SHOWN_MS = 6000;

/** What the status line says, and offers, in place of whose turn it is. */
interface Prompt {
  status?: Partial<Status>;
  actions?: VNode;
}

interface ActProps {
  match: OnlineMatch;
  action: TableAction;
  label: string;
  primary?: boolean;
}

function Act({ match, action, label, primary }: ActProps): VNode {
  return (
    <button
      type="button"
      class={`button small ${primary ? 'primary' : ''}`}
      onClick={() => match.act(action)}
    >
      {label}
    </button>
  );
}

function connectionPrompt(match: OnlineMatch): Prompt | undefined {
  const refusal = match.refusal.value;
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
  if (match.table.value.status === 'over' || match.connection.value === 'open') return undefined;
  if (match.connection.value === 'lost') {
    return { status: { headline: text().lost, detail: text().lostWhy, kind: 'trouble' } };
  }
  return { status: { headline: text().connecting, kind: 'theirs' } };
}

function waitingPrompt(match: OnlineMatch): Prompt | undefined {
  const { status, seats } = match.table.value;
  if (status !== 'waiting') return undefined;
  const free = seats.filter(({ name }) => name === undefined).length;
  const onlyHere = match.seat.value && ['127.0.0.1', 'localhost'].includes(location.hostname);
  const detail = onlyHere ? text().onlyHere : text().freeSeats(free);
  return { status: { headline: text().waiting, detail, kind: 'theirs' } };
}

function offerPrompt(match: OnlineMatch): Prompt | undefined {
  const { offer } = match.table.value;
  if (!offer || !match.seat.value) return undefined;
  if (!match.may({ type: 'answer', accept: true }))
    return { status: { detail: text().offerSent[offer.kind] } };
  return {
    status: {
      headline: text().offered[offer.kind],
      detail: text().offeredBy(match.players[Number(offer.by)].name),
    },
    actions: (
      <>
        <Act
          match={match}
          action={{ type: 'answer', accept: true }}
          label={text().accept}
          primary
        />
        <Act match={match} action={{ type: 'answer', accept: false }} label={text().decline} />
      </>
    ),
  };
}

/** An offer of this player's that went while the position stood still was declined. */
function useDeclinedPrompt(match: OnlineMatch): Prompt | undefined {
  const { offer } = match.table.value;
  const steps = match.timeline.steps.value.length;
  const offeredAt = useRef<number>(undefined);
  if (offer) offeredAt.current = match.mine.includes(offer.by) ? steps : undefined;
  else if (offeredAt.current === steps) return { status: { detail: text().declined } };
  else offeredAt.current = undefined;
  return undefined;
}

function claimPrompt(match: OnlineMatch, claimable: number | undefined): Prompt | undefined {
  if (claimable === undefined) return undefined;
  if (!match.may({ type: 'claim' })) {
    // In tens of seconds, because a screen reader says each change.
    const waitMs = Math.ceil((claimable - match.now()) / 10_000) * 10_000;
    // The first ten pass in silence: sitting down, a rematch and a reload all drop the socket.
    return waitMs < CLAIM_AFTER_MS
      ? { status: { detail: text().claimIn(waitMs / 1000) } }
      : undefined;
  }
  return {
    status: { detail: text().gone },
    actions: <Act match={match} action={{ type: 'claim' }} label={text().claim} primary />,
  };
}

function rematchPrompt(match: OnlineMatch): Prompt | undefined {
  const { rematch, seats } = match.table.value;
  if (match.timeline.latest.value.ctx.gameover === undefined) return undefined;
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
  const asked = wantedBy.includes(match.mine[0]);
  // If everybody wants it and the host failed to make it, the button stays, to try again.
  if (asked && seats.some(({ id, bot }) => bot === undefined && !wantedBy.includes(id)))
    return { actions: <span class="tag">{text().rematchSent}</span> };
  if (!match.may({ type: 'rematch' })) return undefined;
  const label = wantedBy.length > 0 && !asked ? text().rematchAccept : text().rematch;
  return { actions: <Act match={match} action={{ type: 'rematch' }} label={label} primary /> };
}

/** Tells a visitor who came too late for a seat, until the next move has something to say. */
function useWatchingPrompt(match: OnlineMatch): Prompt | undefined {
  const { at, revealed, latest } = match.timeline;
  const [arrivedAt] = useState(revealed.value);
  const fresh = at.value === arrivedAt && revealed.value === arrivedAt;
  if (match.seat.value || !fresh || latest.value.ctx.gameover !== undefined) return undefined;
  return { status: { detail: text().onlyWatching } };
}

/** The words of a passing refusal, for a few seconds after it. */
function useRecentRefusal(match: OnlineMatch): string | undefined {
  const refusal = match.refusal.value;
  const [faded, setFaded] = useState<typeof refusal>();
  useEffect(() => {
    const timer = setTimeout(() => setFaded(refusal), REFUSAL_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [refusal]);
  return refusal && refusal !== faded ? refusalText()[refusal.code] : undefined;
}

export function usePrompt(match: OnlineMatch): Prompt {
  const seat = match.seat.value;
  const claimable = seat && claimableAt(match.table.value, seat.playerID);
  useTicks(claimable === undefined ? undefined : 1000);
  const refused = useRecentRefusal(match);
  const watching = useWatchingPrompt(match);
  const declined = useDeclinedPrompt(match);
  const prompt =
    connectionPrompt(match) ??
    waitingPrompt(match) ??
    offerPrompt(match) ??
    claimPrompt(match, claimable) ??
    rematchPrompt(match) ??
    declined ??
    watching ??
    {};
  return refused
    ? { ...prompt, status: { ...prompt.status, detail: refused, kind: 'trouble' } }
    : prompt;
}
