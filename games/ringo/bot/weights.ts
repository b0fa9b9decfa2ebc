/** What each feature is worth to the attackers. `npm run arena -- tune` fits them by self-play. */
export const WEIGHTS = {
  attackers: [0, 0, -600, -400, -200, 0, 150, 300],
  defenders: [0, 600, 400, 200, 0],
  attackerOnRing: [60, 45, 30, 15, 0, -15],
  defenderOnRing: [-30, -20, -10],
  neutralAttackerOnRing: [40, 20, 10],
  neutralDefenderOnRing: [0, 0],
  raceByDefenders: [0, -20, -10, -5, -5],
  castleByGuards: [300, 0, 0],
  gateByGuards: [100, 0, 0],
  guards: [0, -30, -40],
  attackerPair: 0,
  attackerColumn: 0,
  attackerFreeToAdvance: 0,
  attackerInDanger: [-20, -20],
  defenderInDanger: [20, 20],
  defenderPair: 0,
  defenderColumn: 0,
  openGate: 0,
  attackersToMove: 10,
};

export type Weights = typeof WEIGHTS;
