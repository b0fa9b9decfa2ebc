/** What each feature is worth to the attackers. `npm run arena -- tune` fits them by self-play. */
export const WEIGHTS = {
  attackers: [0, 0, -910, -111, 245, 249, 173, 91],
  defenders: [0, 1437, -43, -648, -1009],
  attackerOnRing: [444, 291, 239, 214, 210, 187],
  defenderOnRing: [-145, -130, -100],
  neutralAttackerOnRing: [66, 7, 21],
  neutralDefenderOnRing: [3, -18],
  raceByDefenders: [0, 64, 77, 14, 35],
  castleByGuards: [194, 47, -77],
  gateByGuards: [179, 113, 108],
  guards: [-88, -88, -87],
  attackerPair: -9,
  attackerColumn: -9,
  attackerFreeToAdvance: 12,
  attackerInDanger: [-39, -40],
  defenderInDanger: [-9, -3],
  defenderPair: 10,
  defenderColumn: 38,
  openGate: 91,
  attackersToMove: 10,
};

export type Weights = typeof WEIGHTS;
