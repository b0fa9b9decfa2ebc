import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { faultOf, movesBy } from '../../../games/grades';
import { useGame } from '../../games/context';
import { listOf, nameOf } from '../../match-view/names';
import { text as matchText } from '../../match-view/text';
import type { ReviewSession } from '../../session/review-session';
import { Icon } from '../../ui/Icon';
import { useShortcuts } from '../../ui/keyboard';
import { useTitle } from '../../ui/Page';
import { SettingsButton } from '../../ui/Settings';
import { WithNames } from '../../ui/WithNames';
import { Actions, type Action } from './Actions';
import { Graph } from './Graph';
import type { FoundMatch } from './load';
import { Note } from './Note';
import { marksOf, moveLabel, type ReviewProps } from './parts';
import { Rematch } from './Rematch';
import './review.css';
import { text } from './text';

/** The left and right arrows step through the moves, unless a board is using them. */
function useStepKeys(session: ReviewSession): void {
  function onKey({ key }: KeyboardEvent): void {
    if (session.attempt.value) return;
    if (key === 'ArrowLeft') session.back();
    if (key === 'ArrowRight') session.forward();
  }
  useShortcuts(onKey, [session]);
}

type OwnBoardProps = ReviewProps & { seat: PlayerID; onNotice: (line?: string) => void };

function Board({ session, reviewView, seat, onNotice }: OwnBoardProps): VNode {
  const { step, playout } = session.cursor.value;
  const attempt = session.attempt.value;
  const marks = marksOf(session);
  const start = session.steps[session.index.value];
  const hasFailed = attempt && marks.played;
  const position = hasFailed ? start : step.value;
  const isAsked = attempt !== undefined && !attempt.move;
  const takesMoves = isAsked || (Boolean(reviewView.explores) && !hasFailed);
  return (
    <div class="review-board">
      <reviewView.Board
        position={position}
        playout={playout.value}
        viewpoint={attempt ? start.ctx.currentPlayer : seat}
        active={takesMoves && position.ctx.gameover === undefined}
        marks={marks}
        lastTry={attempt?.lastTry}
        nameOf={(id) => nameOf(session, id)}
        onNotice={onNotice}
        onMove={(move) => session.play(move)}
      />
    </div>
  );
}

/** Each side's figures. It is also the graph's legend. */
function Sides({ session, reviewView, sides }: ReviewProps & { sides: PlayerID[][] }): VNode {
  return (
    <dl class="review-sides">
      {sides.map((seats) => (
        <div key={seats[0]}>
          <dt class="truncate">
            <WithNames text={listOf(seats.map((seat) => nameOf(session, seat)))} />
          </dt>
          <dd>{reviewView.summarise(movesBy(seats, session.moves.value))}</dd>
        </div>
      ))}
    </dl>
  );
}

/** All the turning points at once, on a screen that has room for them. */
function TurningPoints({ session, reviewView }: ReviewProps): VNode | null {
  const { view } = useGame();
  const points = session.turningPoints.value;
  if (points.length === 0) return null;
  return (
    <ol class="review-points" aria-label={text().turningPoints}>
      {points.map(({ from, seat, loss, idea }) => (
        <li key={from}>
          <button
            type="button"
            class="button quiet"
            aria-current={from === session.index.value}
            onClick={() => session.goTo(from)}
          >
            <span class="truncate">{moveLabel(view, session, from)}</span>
            <span class="soft grow truncate">
              <WithNames text={nameOf(session, seat)} />
              {idea && <small>{reviewView.idea?.(idea)?.name}</small>}
            </span>
            <span data-tone="bad">{text().grades[faultOf(loss)!]}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

interface ReviewScreenProps extends ReviewProps {
  found: FoundMatch;
  title?: string;
  onward?: Action;
}

/** The page around a reviewed match. Like a match's, it never scrolls. */
export function ReviewScreen({
  found,
  title = matchText().review,
  onward,
  ...props
}: ReviewScreenProps): VNode {
  const { session } = props;
  const seat = session.mySeats[0] ?? '0';
  const isNear = (side: PlayerID[]): number => Number(side.includes(seat));
  const sides = session.sides.toSorted((one, other) => isNear(other) - isNear(one));
  useTitle(`${title} · ${useGame().card.title}`);
  useStepKeys(session);
  const [notice, setNotice] = useState<string>();

  return (
    <main class="review" data-attempt={session.attempt.value !== undefined}>
      <header class="review-top row">
        <a class="icon-button" href={found.path} aria-label={text().leave} title={text().leave}>
          <Icon name="back" />
        </a>
        <h1>{title}</h1>
        <div aria-live="polite">{found.matchID && <Rematch matchID={found.matchID} />}</div>
        <SettingsButton />
      </header>
      <Sides {...props} sides={sides} />
      <Board {...props} seat={seat} onNotice={setNotice} />
      <Graph {...props} side={sides[0]} />
      <Note {...props} notice={notice} />
      <Actions {...props} onward={onward} />
      <TurningPoints {...props} />
    </main>
  );
}
