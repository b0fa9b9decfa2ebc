import type { PlayerID } from 'boardgame.io';

/** Whether everybody who plays at this screen has lost, so that there is nothing to celebrate. */
export function isDefeat(winners: readonly PlayerID[], mySeats: readonly PlayerID[] = []): boolean {
  return mySeats.length > 0 && !mySeats.some((seat) => winners.includes(seat));
}
