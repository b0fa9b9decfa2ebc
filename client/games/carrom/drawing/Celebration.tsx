// Who has just won a board or a game, and how the table says so. The page celebrates a match.

import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import type { Colour } from '../../../../games/carrom/geometry';
import { pointsIn } from '../../../../games/carrom/score';
import { seatsOf, sideOf } from '../../../../games/carrom/seats';
import type { CarromState } from '../../../../games/carrom/state';
import { isDefeat } from '../../../../games/outcome';
import type { Position } from '../../../../games/traits';
import { translated } from '../../../ui/language';
import { type Announcement, Banner } from '../../Banner';
import type { BoardProps } from '../../contract';

const text = translated(
  {
    won: { board: 'Board won', game: 'Game won' },
    yours: { board: 'You win the board', game: 'You win the game' },
    lost: { board: 'Board lost', game: 'Game lost' },
    slam: { white: 'White slam!', black: 'Black slam!' },
    inOneTurn: 'Every coin and the queen, in the first turn',
  },
  {
    won: { board: 'Board vinto', game: 'Partita vinta' },
    yours: { board: 'Hai vinto il board', game: 'Hai vinto la partita' },
    lost: { board: 'Board perso', game: 'Partita persa' },
    slam: { white: 'Slam bianco!', black: 'Slam nero!' },
    inOneTurn: 'Tutte le pedine e la regina, al primo turno',
  },
);

interface Win {
  /** The last thing that it decides. */
  of: 'board' | 'game';
  winners: PlayerID[];
}

export function winAt({ G, ctx }: Position<CarromState>): Win | undefined {
  if (ctx.gameover !== undefined || G.last?.racked !== 'next-board') return undefined;
  const newGame = G.sheet[G.sheet.length - 1].length === 0;
  const boards = G.sheet.at(newGame ? -2 : -1) ?? [];
  const points = pointsIn(newGame ? boards : boards.slice(-1));
  if (points[0] === points[1]) return undefined;
  const side = points[0] > points[1] ? 0 : 1;
  return { of: newGame ? 'game' : 'board', winners: seatsOf(side, G.numPlayers) };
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

export function praise(steps: Position<CarromState>[]): string | undefined {
  const slam = slamIn(steps.map(({ G }) => G));
  return slam && `${text().slam[slam]} ${text().inOneTurn}`;
}

interface CelebrationProps extends Pick<BoardProps<CarromState>, 'position' | 'steps' | 'mySeats'> {
  nameOf: (seat: PlayerID) => string;
}

export function announceWin(
  { of, winners }: Win,
  { steps, mySeats, nameOf }: Omit<CelebrationProps, 'position'>,
): Announcement {
  if (isDefeat(winners, mySeats)) return { title: text().lost[of] };
  const slam = praise(steps?.() ?? []);
  const festive = of === 'game' || slam !== undefined;
  if (mySeats?.length === 1) return { title: text().yours[of], detail: slam, festive };
  const detail = [...winners.map(nameOf), slam].filter(Boolean).join(' · ');
  return { title: text().won[of], detail, festive };
}

export function Celebration(props: CelebrationProps): VNode {
  const win = winAt(props.position);
  const occasion = win && JSON.stringify(props.position.G.sheet);
  return <Banner occasion={occasion} announce={() => win && announceWin(win, props)} />;
}
