// The score, in its three places: the badge beside each name, the standing line and the score
// sheet.

import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { coinsDown, coinsOf, colourOf } from '../../../games/carrom/board';
import { otherColour, type PieceKind } from '../../../games/carrom/geometry';
import { pointsLeft, valueOf, wonBy } from '../../../games/carrom/points';
import { pointsIn, type SideScores, standingOf } from '../../../games/carrom/score';
import { seatsOf, sideOf, SIDES } from '../../../games/carrom/seats';
import type { CarromState } from '../../../games/carrom/state';
import type { Position } from '../../../games/traits';
import { translated } from '../../ui/language';
import { WithNames } from '../../ui/WithNames';
import { Disc } from './drawing/Disc';
import './score.css';
import { phrases } from './text/phrases';

const text = translated(
  {
    down: (count: number, all: number) => `${count} of ${all} down`,
    handicap: (coins: number) => `handicap −${coins}`,
    owes: (count: number) => `owes ${count}`,
    hasQueen: 'has the queen',
    scored: 'points',
    target: (target: number) => `First to ${target}`,
    toWin: (points: number) => `${points} points to play for`,
    out: 'do not count',
    queen: 'Queen',
    queenIs: {
      'on-table': 'on the table',
      pending: 'to cover',
      uncovered: 'not covered',
      covered: 'covered',
      white: 'with White',
      black: 'with Black',
    },
    board: 'Board',
    points: 'Points',
    games: 'Games',
    game: 'Game',
    total: 'Total',
  },
  {
    down: (count, all) => `${count} su ${all} in buca`,
    handicap: (coins) => `handicap −${coins}`,
    owes: (count) => `debito: ${count}`,
    hasQueen: 'ha la regina',
    scored: 'punti',
    target: (target) => `Si arriva a ${target}`,
    toWin: (points) => `${points} punti in palio`,
    out: 'non contano',
    queen: 'Regina',
    queenIs: {
      'on-table': 'sul tavolo',
      pending: 'da confermare',
      uncovered: 'non confermata',
      covered: 'confermata',
      white: 'al Bianco',
      black: 'al Nero',
    },
    board: 'Board',
    points: 'Punti',
    games: 'Partite',
    game: 'Partita',
    total: 'Totale',
  },
);

type PositionProps = { position: Position<CarromState> };

function Coin({ kind, label }: { kind: PieceKind; label?: string }): VNode {
  return (
    <svg
      class="carrom-coin"
      viewBox="-19 -19 38 38"
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <Disc kind={kind} x={0} y={0} />
    </svg>
  );
}

/** Words that a narrow screen shows in a short form. A screen reader always gets them whole. */
function Abbreviated({ short, children }: { short: string; children: string }): VNode {
  return (
    <span class="carrom-abbreviated" data-short={short}>
      <span>{children}</span>
    </span>
  );
}

export function SeatBadge({ position: { G }, seat }: PositionProps & { seat: PlayerID }): VNode {
  const Badge = G.rules === 'points' ? PointsBadge : ColourBadge;
  return <Badge G={G} seat={Number(seat)} />;
}

function PointsBadge({ G, seat }: { G: CarromState; seat: number }): VNode {
  const won = wonBy(G, seat);
  const isOut = G.out?.includes(seat);
  const Points = isOut ? 's' : 'span';
  return (
    <span class="carrom-line">
      <Points>
        <b>{valueOf(won)}</b> <Abbreviated short="pt">{text().scored}</Abbreviated>
      </Points>
      {isOut && <span class="visually-hidden">{text().out}</span>}
      {won.includes('queen') && <Coin kind="queen" label={text().hasQueen} />}
    </span>
  );
}

function ColourBadge({ G, seat }: { G: CarromState; seat: number }): VNode {
  const colour = colourOf(G, seat);
  const [down, coins] = [coinsDown(G, colour), coinsOf(G, colour)];
  const fewer = coinsOf(G, otherColour(colour)) - coins;
  return (
    <span class="carrom-line">
      <Coin kind={colour} />
      <span>
        <b>{phrases().colours[colour]}</b> ·{' '}
        <Abbreviated short={`${down}/${coins}`}>{text().down(down, coins)}</Abbreviated>
      </span>
      {G.queen === colour && <Coin kind="queen" label={text().hasQueen} />}
      {G.dues[colour] > 0 && <b class="carrom-due">{text().owes(G.dues[colour])}</b>}
      {fewer > 0 && (
        <span class="tag">
          <Abbreviated short={`−${fewer}`}>{text().handicap(fewer)}</Abbreviated>
        </span>
      )}
    </span>
  );
}

export function Standing({
  position: { G, ctx },
  viewpoint,
}: PositionProps & { viewpoint: PlayerID }): VNode {
  const { points, games } = standingOf(G);
  const side = sideOf(Number(viewpoint));
  const oursFirst = (scores: SideScores): string => `${scores[side]}–${scores[1 - side]}`;
  const over = ctx.gameover !== undefined;
  const queen = G.queen === 'pending' && over ? 'uncovered' : G.queen;
  const board = G.sheet[G.sheet.length - 1].length + 1;
  return (
    <span class="carrom-line carrom-standing">
      <span class="carrom-line" data-urgent={queen === 'pending'}>
        <Coin kind="queen" />
        <span>
          {/* With games shown too there is no room for the word, so only her picture shows. */}
          <span class={games && 'visually-hidden'}>{text().queen} </span>
          {text().queenIs[queen]}
        </span>
      </span>
      {G.length !== 'board' && (
        <span>
          {over ? text().points : `${text().board} ${board}:`} <b>{oursFirst(points)}</b>
        </span>
      )}
      {G.rules === 'points' && !over && (
        <span>{G.target ? text().target(G.target) : text().toWin(pointsLeft(G))}</span>
      )}
      {games && (
        <span>
          {text().games} <b>{oursFirst(games)}</b>
        </span>
      )}
    </span>
  );
}

type SheetProps = PositionProps & { nameOf: (seat: PlayerID) => string };

/** The boards of one game, which counts from 0. */
function GameSheet({ position: { G }, nameOf, game }: SheetProps & { game: number }): VNode {
  const boards = G.sheet[game];
  const title = G.length === 'match' ? `${text().game} ${game + 1}` : text().points;
  return (
    <table class="carrom-sheet">
      <thead>
        <tr>
          <th scope="col">{title}</th>
          {boards.map((_, index) => (
            <th key={index} scope="col">
              <span class="visually-hidden">{text().board} </span>
              {index + 1}
            </th>
          ))}
          <th scope="col">{text().total}</th>
        </tr>
      </thead>
      <tbody>
        {SIDES.map((side) => (
          <tr key={side}>
            <th scope="row">
              <WithNames text={seatsOf(side, G.numPlayers).map(nameOf).join(', ')} />
            </th>
            {boards.map(({ winner, points }, index) => (
              <td key={index}>{winner === side ? points : '·'}</td>
            ))}
            <td>{pointsIn(boards)[side]}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ScoreSheet(props: SheetProps): VNode {
  return (
    <div>
      {props.position.G.sheet.map((_, game) => (
        <GameSheet key={game} {...props} game={game} />
      ))}
    </div>
  );
}

export function boardName({ length, sheet }: CarromState): string | undefined {
  if (length === 'board') return undefined;
  const board = `${text().board} ${sheet[sheet.length - 1].length + 1}`;
  return length === 'match' ? `${text().game} ${sheet.length} · ${board}` : board;
}
