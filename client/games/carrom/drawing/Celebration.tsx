import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Colour } from '../../../../games/carrom/geometry';
import type { CarromState } from '../../../../games/carrom/state';
import { translated } from '../../../ui/language';
import { WithNames } from '../../../ui/WithNames';
import type { BoardProps } from '../../contract';
import './celebration.css';
import { bannerFor, slamIn, type Win, winAt } from './win';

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
