/**
 * What each feature in `evaluate.ts` is worth to the attackers, fitted by `npm run arena -- tune`.
 * Features overlap, so a weight means little alone: a piece counts by number and again by ring.
 */
export const WEIGHTS = {
  attackers: [0, 0, -1127, -288, 190, 274, 270, 196],
  defenders: [0, 1315, 191, -756, -1235],
  attackerOnRing: [500, 326, 274, 215, 190, 160],
  defenderOnRing: [-146, -130, -95],
  neutralAttackerOnRing: [44, 47, 37],
  neutralDefenderOnRing: [4, -26],
  raceByDefenders: [0, 213, 74, 52, 65],
  castleByGuards: [151, 129, 59],
  gateByGuards: [180, 127, 129],
  guards: [-165, -160, -160],
  attackerPair: -29,
  attackerColumn: -16,
  attackerFreeToAdvance: 16,
  attackerInDanger: [-46, -31],
  defenderInDanger: [30, 42],
  defenderPair: 28,
  defenderColumn: 39,
  neutralGateByGuards: [-8, 32, 21],
  openGate: 5,
  attackerAtOpenGate: [90, 33],
  attackerNearOpenGate: 13,
  defenderBesideNeutral: 6,
  defenderFacingNeutral: -5,
  defenderFreeToSidestep: 11,
  attackersToMove: 14,
};

export type Weights = typeof WEIGHTS;
