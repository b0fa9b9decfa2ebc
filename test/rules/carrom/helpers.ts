import { Client } from 'boardgame.io/client';
import { Carrom } from '../../../games';
import { contactWaypoint, STRIKER, strikerAt, strokeFor } from '../../../games/carrom/aim';
import { shootersEdge } from '../../../games/carrom/board';
import { toView } from '../../../games/carrom/seats';
import { startMatch } from '../../../games/carrom/setup';

export const white = (x, y) => ({ kind: 'white', x, y });
export const black = (x, y) => ({ kind: 'black', x, y });
export const queen = (x, y) => ({ kind: 'queen', x, y });

/** A stroke that touches nothing, and one that pockets only the striker. */
export const TAP = { x: 0, vx: 0, vy: 10 };
export const FOUL = { x: 0, vx: 1391, vy: -380.6 };

export const start = (setupData = {}, numPlayers = 2) => startMatch(setupData, numPlayers);

/** A client that is not online takes no `setupData`. */
export const gameWith = (setupData) => ({
  ...Carrom,
  setup: (context) => Carrom.setup(context, setupData),
});

export function clientWith(setupData, numPlayers = 2) {
  return Client({ game: gameWith(setupData), numPlayers, debug: false });
}

/** A gentle pot of a coin into the nearest pocket, which must be a far one for the shooter. */
export function pot(G, coin) {
  const seen = toView(shootersEdge(G), coin);
  const pocket = { x: Math.sign(seen.x) * 347.75, y: 347.75, speed: 100 };
  return strokeFor(0, contactWaypoint(seen, pocket, strikerAt(0), STRIKER, {}));
}

/**
 * A coin `share` of the way from the striker at `x` to the far right pocket, and the stroke at it,
 * turned `degrees` off true.
 */
export function straightPot(x, share, speed, degrees = 0) {
  const [dx, dy] = [347.75 - x, 347.75 + 252.6];
  const bearing = Math.atan2(dx, dy) + (degrees * Math.PI) / 180;
  return {
    coin: { id: 1, ...white(x + share * dx, -252.6 + share * dy) },
    stroke: { x, vx: speed * Math.sin(bearing), vy: speed * Math.cos(bearing) },
  };
}
