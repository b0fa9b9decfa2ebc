import type { VNode } from 'preact';
import { readOutcome } from '../../../games/outcome';
import { winnersOf } from '../../../games/traits';
import { useGame } from '../../games/context';
import { ReviewLink } from '../../match-view/ReviewLink';
import { StatusButton } from '../../match-view/StatusButton';
import type { MatchSetup } from '../../session/engine';
import type { LocalSession } from '../../session/local-session';
import { loadPreferences, savePreferences } from '../../storage/preferences';
import { atStep, nextLevel, withSidesSwapped } from './next-game';
import { text } from './text';

interface ResultActionsProps {
  session: LocalSession;
  id: string;
  onPlay: (setup: MatchSetup) => void;
}

/** What is offered when a local game is over. A win against bots leads up the ladder. */
export function ResultActions({ session, id, onPlay }: ResultActionsProps): VNode {
  const { card } = useGame();
  const { game, history, mySeats } = session;
  const setup = session.record();
  const outcome = readOutcome(history.latest.value.ctx);
  const hasWon = outcome && winnersOf(outcome).some((seat) => mySeats.includes(seat));
  const next = hasWon ? nextLevel(card, setup) : undefined;

  function stepUp(level: number): void {
    savePreferences(card, { ...loadPreferences(card), level });
    onPlay(atStep(card, setup, level));
  }

  return (
    <>
      {next && <StatusButton primary label={text().nextStep} onClick={() => stepUp(next)} />}
      <StatusButton primary={!next} label={text().playAgain} onClick={() => onPlay(setup)} />
      {mySeats.length < setup.players.length && (
        <StatusButton
          label={text().swapSides}
          onClick={() => onPlay(withSidesSwapped(game, setup))}
        />
      )}
      <ReviewLink session={session} of={{ saved: id }} />
    </>
  );
}
