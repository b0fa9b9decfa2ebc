import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Colour } from '../../../../games/carrom/geometry';
import type { CarromState } from '../../../../games/carrom/state';
import { translated } from '../../../ui/language';
import { WithNames } from '../../../ui/WithNames';
import type { BoardProps } from '../../contract';
import './celebration.css';
import { slamIn, type Win, winAt } from './win';

const text = translated(
  {
    won: { board: 'Board won', game: 'Game won', match: 'Victory' },
    slam: { white: 'White slam!', black: 'Black slam!' },
    inOneTurn: 'Every coin and the queen, in the first turn',
  },
  {
    won: { board: 'Board vinto', game: 'Partita vinta', match: 'Vittoria' },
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

interface CelebrationProps extends Pick<BoardProps<CarromState>, 'position' | 'steps'> {
  nameOf: (seat: PlayerID) => string;
}

/** Names the winner over the table for a moment, when play arrives at a win. It takes no input. */
export function Celebration({ position, steps, nameOf }: CelebrationProps): VNode {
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

  return (
    <div class="carrom-celebration" aria-live="polite">
      {shown && (shown.slam || shown.of !== 'board') && CONFETTI}
      {shown && (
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
