import { ATTACKERS, beyond, DEFENDERS, type Bitboard } from './bitboard';
import {
  anticlockwise,
  BAND_CELLS,
  clockwise,
  count,
  countRing,
  lowestBit,
  NEUTRAL,
  opposite,
  RING,
  sideways,
} from './bits';
import type { Weights } from './weights';

/** How good the board is for the attackers. It is linear in the weights, which tuning relies on. */
export function evaluate(board: Bitboard, weights: Weights): number {
  const defenders = Math.min(board.defenders, 4);
  return (
    weights.attackers[Math.min(board.attackers + board.castle, 7)] +
    weights.defenders[defenders] +
    weights.raceByDefenders[defenders] * raceLength(board) +
    (board.side === ATTACKERS ? weights.attackersToMove : 0) +
    placement(board, weights) +
    siege(board, weights) +
    formation(board, weights)
  );
}

/** The moves that the attackers would need on an empty board. */
function raceLength({ bands, castle }: Bitboard): number {
  const inner = bands[ATTACKERS];
  const outer = bands[ATTACKERS + 1];
  const first = nearestRing(inner, outer);
  if (castle > 0) return first;
  return first + nearestRing(inner & (inner - 1), inner === 0 ? outer & (outer - 1) : outer);
}

function nearestRing(inner: number, outer: number): number {
  return ((inner === 0 ? BAND_CELLS + lowestBit(outer) : lowestBit(inner)) >> 3) + 1;
}

function placement({ bands }: Bitboard, weights: Weights): number {
  const { attackerOnRing, defenderOnRing, neutralAttackerOnRing, neutralDefenderOnRing } = weights;
  const inner = bands[ATTACKERS];
  const outer = bands[ATTACKERS + 1];
  const defenders = bands[DEFENDERS];
  return (
    attackerOnRing[0] * countRing(inner, 0) +
    attackerOnRing[1] * countRing(inner, 1) +
    attackerOnRing[2] * countRing(inner, 2) +
    attackerOnRing[3] * countRing(outer, 0) +
    attackerOnRing[4] * countRing(outer, 1) +
    attackerOnRing[5] * countRing(outer, 2) +
    defenderOnRing[0] * countRing(defenders, 0) +
    defenderOnRing[1] * countRing(defenders, 1) +
    defenderOnRing[2] * countRing(defenders, 2) +
    neutralAttackerOnRing[0] * (inner & 1) +
    neutralAttackerOnRing[1] * ((inner >> 8) & 1) +
    neutralAttackerOnRing[2] * ((inner >> 16) & 1) +
    neutralDefenderOnRing[0] * (defenders & 1) +
    neutralDefenderOnRing[1] * ((defenders >> 8) & 1)
  );
}

/** Ring 1 holds the castle's gates. A guard is a defender there that could jump the castle. */
function siege(board: Bitboard, weights: Weights): number {
  const attackers = board.bands[ATTACKERS];
  const defenders = board.bands[DEFENDERS];
  const free = board.innerFree();
  const guards = Math.min(countRing(defenders & opposite(free), 0), 2);
  const openGates = (attackers >> 8) & free & (~sideways(defenders) | NEUTRAL);
  return (
    weights.guards[guards] +
    (board.castle > 0 ? weights.castleByGuards[guards] : 0) +
    ((attackers & RING) === 0 ? 0 : weights.gateByGuards[guards]) +
    weights.openGate * countRing(openGates, 0)
  );
}

/** How the pieces of the three inner rings, where the fighting is, cover and threaten each other. */
function formation(board: Bitboard, weights: Weights): number {
  const attackers = board.bands[ATTACKERS];
  const defenders = board.bands[DEFENDERS];
  const free = board.innerFree();
  const attackerBehind = beyond(attackers, board.bands[ATTACKERS + 1], 1);
  const attackersInDanger =
    attackers &
    (flanked(defenders, free) |
      ((defenders << 8) & beyond(free, board.outerFree(), 1)) |
      ((defenders >> 8) & (free << 8)));
  const defendersInDanger = defenders & (flanked(attackers, free) | (attackerBehind & (free << 8)));
  const turn = board.side === ATTACKERS ? 0 : 1;
  return (
    weights.attackerPair * count(attackers & clockwise(attackers)) +
    weights.attackerColumn * count(attackers & attackerBehind) +
    weights.attackerFreeToAdvance * count(attackerBehind & free) +
    weights.attackerInDanger[turn] * count(attackersInDanger & ~NEUTRAL) +
    weights.defenderInDanger[turn] * count(defendersInDanger & ~NEUTRAL) +
    weights.defenderPair * count(defenders & clockwise(defenders)) +
    weights.defenderColumn * count(defenders & (defenders >> 8))
  );
}

/** The cells with an enemy on one side and room for it to land on the other. */
function flanked(enemies: number, free: number): number {
  return (clockwise(enemies) & anticlockwise(free)) | (anticlockwise(enemies) & clockwise(free));
}
