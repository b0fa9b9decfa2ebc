/** The static evaluation: a weighted sum of features of the board. */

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
    gateControl(board, weights) +
    formation(board, weights)
  );
}

/** How many moves the attackers would need to win with no defender in the way. */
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

/**
 * The cells of ring 1 are the castle's gates. One is open if an attacker could stand there safely,
 * and a guard is a defender there that could jump the castle.
 */
function gateControl(board: Bitboard, weights: Weights): number {
  const attackers = board.bands[ATTACKERS];
  const defenders = board.bands[DEFENDERS];
  const free = board.innerFree();
  const guards = Math.min(countRing(defenders & opposite(free), 0), 2);
  const openGates = safe(free, flanked(defenders, free));
  const oneMoveAway = attackers >> 8;
  const twoMovesAway = sideways(oneMoveAway) | (attackers >> 16);
  return (
    weights.guards[guards] +
    weights.castleByGuards[guards] * board.castle +
    weights.gateByGuards[guards] * Math.sign(attackers & RING) +
    weights.neutralGateByGuards[guards] * (attackers & 1) +
    weights.openGate * countRing(openGates, 0) +
    weights.attackerAtOpenGate[moverIndex(board)] * countRing(openGates & oneMoveAway, 0) +
    weights.attackerNearOpenGate * countRing(openGates & twoMovesAway, 0) +
    weights.defenderBesideNeutral * countRing(defenders & sideways(NEUTRAL), 0) +
    weights.defenderFacingNeutral * countRing(defenders & opposite(NEUTRAL), 0)
  );
}

/**
 * How the pieces of the three inner rings, where the fighting is, cover and threaten each other.
 */
function formation(board: Bitboard, weights: Weights): number {
  const attackers = board.bands[ATTACKERS];
  const defenders = board.bands[DEFENDERS];
  const free = board.innerFree();
  const attackerBehind = beyond(attackers, board.bands[ATTACKERS + 1], 1);
  const freeBehind = beyond(free, board.outerFree(), 1);
  const sideThreats = flanked(defenders, free);
  const inwardThreats = attackerBehind & (free << 8);

  const attackersInDanger =
    attackers & (sideThreats | ((defenders << 8) & freeBehind) | ((defenders >> 8) & (free << 8)));
  const defendersInDanger = defenders & (flanked(attackers, free) | inwardThreats);
  const advances = safe(attackerBehind & free, sideThreats | (defenders << 8));
  const sidesteps = safe(
    sideways(defenders) & free,
    flanked(attackers, free | defenders) | inwardThreats,
  );
  return (
    weights.attackerPair * count(attackers & clockwise(attackers)) +
    weights.attackerColumn * count(attackers & attackerBehind) +
    weights.attackerFreeToAdvance * count(advances) +
    weights.attackerInDanger[moverIndex(board)] * count(attackersInDanger & ~NEUTRAL) +
    weights.defenderPair * count(defenders & clockwise(defenders)) +
    weights.defenderColumn * count(defenders & (defenders >> 8)) +
    weights.defenderFreeToSidestep * count(sidesteps) +
    weights.defenderInDanger[moverIndex(board)] * count(defendersInDanger & ~NEUTRAL)
  );
}

/** The index into a pair of weights: 0 with the attackers to move, 1 with the defenders. */
function moverIndex(board: Bitboard): number {
  return board.side === ATTACKERS ? 0 : 1;
}

function safe(cells: number, threatened: number): number {
  return cells & (~threatened | NEUTRAL);
}

/** The cells with an enemy on one side and room for it to land on the other. */
function flanked(enemies: number, free: number): number {
  return (clockwise(enemies) & anticlockwise(free)) | (anticlockwise(enemies) & clockwise(free));
}
