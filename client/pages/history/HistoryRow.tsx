import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { MatchSummary } from '../../../protocol/device';
import { MatchLink } from '../../match-list/MatchLink';
import type { YourMatch } from '../../match-list/rows';
import { StartButton } from '../../match-list/StartButton';
import { offersResignation } from '../../session/resignation';
import { Button } from '../../ui/Button';
import { reviewPath } from '../../ui/paths';
import { useLoaded } from '../../ui/use-loaded';
import { challengeAgain } from './challenge';
import type { Change } from './ChangeDialog';
import { text } from './text';

/** The address of a match's review, if it has one. An unfinished online match or record has none. */
function reviewOf({ card, local, online }: YourMatch): string | undefined {
  const mayReview = local && local.moves > 0 && (local.over || local.kind !== 'review');
  if (mayReview) return reviewPath(card.name, { saved: local.id });
  const isPlayedOut = online?.status === 'over' && online.result !== 'aborted';
  return isPlayedOut && !online.gone ? reviewPath(card.name, { match: online.matchID }) : undefined;
}

/** Nothing for a match that a club arranged, or while this person's own offer stands. */
function challengeLabel(online: MatchSummary): string | undefined {
  const { status, opponents, refereed, rematchOfferedBy, offeredGame } = online;
  if (status !== 'over' || opponents.length === 0 || refereed) return undefined;
  if (rematchOfferedBy === 'them') return offeredGame ? text().seeOffer : text().accept;
  return rematchOfferedBy ? undefined : text().challenge;
}

interface HistoryRowProps {
  match: YourMatch;
  onAsk: (change: Change) => void;
}

export function HistoryRow({ match, onAsk }: HistoryRowProps): VNode {
  const { card, path, local, online } = match;
  const id = useId();
  // Only a game's view says whether it has a review, and whether it can be resigned.
  const { value: view } = useLoaded(() => card.load());

  const review = view?.loadReview && reviewOf(match);
  const challenge = online && challengeLabel(online);
  const isRunning = local ? !local.over && local.kind !== 'review' : online?.status === 'playing';
  const players = local?.players.length ?? (online?.opponents.length ?? 0) + 1;
  const mayResign = view && isRunning && offersResignation(view.game, players);
  const mayDelete = local || online?.status === 'over';
  const ask = (kind: Change['kind']) => () => onAsk({ kind, match });
  const props = { look: 'quiet small', 'aria-describedby': id };
  return (
    <li class="history-row card">
      <div id={id}>
        <MatchLink match={match} />
      </div>
      <div class="history-actions">
        {challenge && (
          <StartButton
            {...props}
            label={challenge}
            start={() => challengeAgain(card, online.matchID)}
          />
        )}
        {review && <Button {...props} label={text().review} href={review} />}
        {mayResign && local && <Button {...props} label={text().resign} onClick={ask('resign')} />}
        {mayResign && online && <Button {...props} label={text().resign} href={`${path}?resign`} />}
        {mayDelete && <Button {...props} label={text().delete} onClick={ask('delete')} />}
      </div>
    </li>
  );
}
