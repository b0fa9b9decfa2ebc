import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import {
  countToBeat,
  movesMade,
  pointsOf,
  type RingoState,
  seatOf,
  sideOf,
} from '../../../games/ringo/match';
import { opponent, type Side } from '../../../games/ringo/rules';
import type { Position } from '../../../games/traits';
import { translated } from '../../ui/language';
import { WithNames } from '../../ui/WithNames';
import { Piece } from './drawing/Piece';
import { commentary } from './text/commentary';
import './status.css';

const text = translated(
  {
    captured: (count: number) => `${count} captured`,
    castle: (count: number) => `In the castle: ${count} of 2`,
    toBeat: (count: number) => `To beat: ${count}`,
    made: (count: number) => `Moves: ${count}`,
    sheet: 'Fair match',
    total: 'Total',
  },
  {
    captured: (count) => (count === 1 ? '1 cattura' : `${count} catture`),
    castle: (count) => `Nel castello: ${count} su 2`,
    toBeat: (count) => `Da battere: ${count}`,
    made: (count) => `Mosse: ${count}`,
    sheet: 'Sfida alla pari',
    total: 'Totale',
  },
);

interface StatusProps {
  position: Position<RingoState>;
}

function PieceIcon({ side }: { side: Side }): VNode {
  return (
    <svg class="ringo-token" viewBox="-36 -34 72 72" aria-hidden="true">
      <Piece side={side} radius={32} />
    </svg>
  );
}

export function SeatBadge({ position: { G }, seat }: StatusProps & { seat: PlayerID }): VNode {
  const side = sideOf(seat, G.leg);
  const captures = G.lost[opponent(side)];
  return (
    <span class="ringo-badge">
      <PieceIcon side={side} />
      {commentary().sides[side]}
      {captures > 0 && (
        <span class="ringo-captives" role="img" aria-label={text().captured(captures)}>
          {Array.from({ length: captures }, (_, index) => (
            <PieceIcon key={index} side={opponent(side)} />
          ))}
        </span>
      )}
    </span>
  );
}

/** The leg, and the attackers in the castle or else the count to beat: a phone has one line. */
export function Standing({ position: { G } }: StatusProps): VNode {
  const words = text();
  const target = countToBeat(G);
  return (
    <span class="ringo-standing">
      {G.options.legs === 2 && <span>{commentary().leg(G.leg)}</span>}
      {target ? (
        <>
          <span>{words.made(movesMade(G, target.side))}</span>
          <strong>{words.toBeat(target.moves)}</strong>
        </>
      ) : (
        <span>{words.castle(G.board.castle)}</span>
      )}
    </span>
  );
}

const formatPoints = (points: number) => `${points}`.replace(/^0?(\d*)\.5$/, '$1½');

function LegScore({ G, leg, seat }: { G: RingoState; leg: number; seat: PlayerID }): VNode {
  const result = G.finishedLegs.at(leg - 1);
  if (!result) return <td>–</td>;
  if (!result.winner) return <td>½</td>;
  if (seatOf(result.winner, leg) !== seat) return <td>0</td>;
  return (
    <td>
      1 <small>({commentary().moves(result.moves)})</small>
    </td>
  );
}

/** The points of a fair match. A single game has no score sheet. */
export function ScoreSheet({
  position: { G },
  nameOf,
}: StatusProps & { nameOf: (seat: PlayerID) => string }): VNode {
  const words = text();
  return (
    <table class="ringo-sheet">
      <thead>
        <tr>
          {[words.sheet, ...[1, 2].map(commentary().leg), words.total].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {['0', '1'].map((seat) => (
          <tr key={seat}>
            <th scope="row">
              <span class="ringo-name">
                <WithNames text={nameOf(seat)} />
              </span>
            </th>
            <LegScore G={G} leg={1} seat={seat} />
            <LegScore G={G} leg={2} seat={seat} />
            <td>{formatPoints(pointsOf(G, seat))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
