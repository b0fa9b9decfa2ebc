// Who has just won what, and how the table celebrates it.

import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Colour } from '../../../../games/carrom/geometry';
import { pointsIn } from '../../../../games/carrom/score';
import { seatsOf, sideOf } from '../../../../games/carrom/seats';
import type { CarromState } from '../../../../games/carrom/state';
import { isDefeat, readOutcome } from '../../../../games/outcome';
import type { Position } from '../../../../games/traits';
import { translated } from '../../../ui/language';
import { WithNames } from '../../../ui/WithNames';
import type { BoardProps } from '../../contract';
import './celebration.css';

const text = translated(
  {
    won: { board: 'Board won', game: 'Game won', match: 'Victory' },
    lost: { board: 'Board lost', game: 'Game lost' },
    slam: { white: 'White slam!', black: 'Black slam!' },
    inOneTurn: 'Every coin and the queen, in the first turn',
  },
  {
    won: { board: 'Board vinto', game: 'Partita vinta', match: 'Vittoria' },
    lost: { board: 'Board perso', game: 'Partita persa' },
    slam: { white: 'Slam bianco!', black: 'Slam nero!' },
    inOneTurn: 'Tutte le pedine e la regina, al primo turno',
  },
);

/** The next board waits under the banner, so that of a plain board is brief. */
const SHOWN_MS = { board: 2200, more: 4500 };
const CONFETTI = Array.from({ length: 36 }, (_, index) => (
  <i
    key={index}
    style={{ '--turn': `${index * 137.5}deg`, '--far': `${30 + ((index * 7) % 19)}cqw` }}
  />
));

interface Win {
  /** The last thing that it decides. `match` is the end of play, whatever its length. */
  of: 'board' | 'game' | 'match';
  winners: PlayerID[];
}

export function winAt({ G, ctx }: Position<CarromState>): Win | undefined {
  if (ctx.gameover !== undefined) {
    const winners = readOutcome(ctx)?.winners ?? [];
    return winners.length > 0 ? { of: 'match', winners } : undefined;
  }
  if (G.last?.racked !== 'next-board') return undefined;
  const newGame = G.sheet[G.sheet.length - 1].length === 0;
  const boards = G.sheet.at(newGame ? -2 : -1) ?? [];
  const points = pointsIn(newGame ? boards : boards.slice(-1));
  if (points[0] === points[1]) return undefined;
  const side = points[0] > points[1] ? 0 : 1;
  return { of: newGame ? 'game' : 'board', winners: seatsOf(side, G.numPlayers) };
}

/** What the table shows at a win: a banner with or without confetti, or one for the losers. */
type Banner = 'confetti' | 'won' | 'lost';

/** A lost match has no banner: the result beside the table says so, and offers what to do next. */
export function bannerFor(
  { of, winners, slam }: Win & { slam?: Colour },
  mySeats?: readonly PlayerID[],
): Banner | undefined {
  if (isDefeat(winners, mySeats)) return of === 'match' ? undefined : 'lost';
  return slam || of !== 'board' ? 'confetti' : 'won';
}

/**
 * The slam that ends `states`, if there is one: a side clears its coins and the queen in its first
 * turn of a board that began with a break.
 */
export function slamIn(states: readonly CarromState[]): Colour | undefined {
  const final = states.at(-1)?.last;
  if (final?.move !== 'strike' || final.verdict.ending?.finish !== 'cleared') return undefined;
  const start = states.findLastIndex((G, index) => index < states.length - 1 && G.breakTries > 0);
  if (start < 0) return undefined;
  const strokes = states
    .slice(start + 1)
    .flatMap(({ last }) => (last?.move === 'strike' ? [last] : []));
  const run = strokes.slice(strokes.findIndex(({ seat }) => sideOf(seat) === sideOf(final.seat)));
  const isSlam =
    run.every(({ seat }) => seat === final.seat) &&
    run.some(({ verdict }) => verdict.queen === 'covered');
  return isSlam ? final.colour : undefined;
}

interface CelebrationProps extends Pick<BoardProps<CarromState>, 'position' | 'steps' | 'mySeats'> {
  nameOf: (seat: PlayerID) => string;
}

/** Names the winner over the table for a moment, when play arrives at a win. It takes no input. */
export function Celebration({ position, steps, mySeats, nameOf }: CelebrationProps): VNode {
  const [shown, setShown] = useState<Win & { slam?: Colour }>();
  const win = winAt(position);
  const key = win && JSON.stringify([win, position.G.sheet]);
  // A page that opens on an old win has nothing to celebrate.
  const seen = useRef(key);

  useEffect(() => {
    const isNew = key !== seen.current;
    seen.current = key;
    if (!win || !isNew) return setShown(undefined);
    const slam = slamIn(steps?.().map(({ G }) => G) ?? []);
    setShown({ ...win, slam });
    const ms = win.of === 'board' && !slam ? SHOWN_MS.board : SHOWN_MS.more;
    const timer = setTimeout(() => setShown(undefined), ms);
    return () => clearTimeout(timer);
  }, [key]);

  const banner = shown && bannerFor(shown, mySeats);
  return (
    <div class="carrom-celebration" aria-live="polite">
      {banner === 'confetti' && CONFETTI}
      {banner === 'lost' && (
        <p>
          <b>{text().lost[shown?.of === 'board' ? 'board' : 'game']}</b>
        </p>
      )}
      {shown && banner && banner !== 'lost' && (
        <p>
          <strong>{shown.slam ? text().slam[shown.slam] : text().won[shown.of]}</strong>{' '}
          <b>
            <WithNames text={shown.winners.map(nameOf).join(' · ')} />
          </b>{' '}
          {shown.slam && <small>{text().inOneTurn}</small>}
        </p>
      )}
    </div>
  );
}
