// How many plain pots a wobbling thumb makes with each of Carrom's controls.

import { aimOf } from '../../../client/games/carrom/shooter-view';
import { contactWaypoint, STRIKER, strokeFor } from '../../../games/carrom/aim';
import { directPotsFor } from '../../../games/carrom/bot/direct-pots';
import type { Piece, Point } from '../../../games/carrom/geometry';
import { playStroke } from '../../../games/carrom/physics/play-stroke';
import { isWithin, strikerSpans, type Stroke } from '../../../games/carrom/striker';
import { seededRandom } from '../../../games/random';
import { formatNumber, formatPercent, printTable } from '../../harness/report';
import { Controls, PLAYERS } from './players';

const POTS = 2000;
const PHYSICS = { pockets: 'real' } as const;
const WOBBLES = [0.5, 1, 2];
/** How fast the coin should reach the pocket, in mm/s. */
const PACE = 700;

interface Pot {
  pieces: Piece[];
  stroke: Stroke;
  contact: Point;
}

function drops(pieces: Piece[], stroke: Stroke): boolean {
  return playStroke(pieces, 0, stroke, PHYSICS).fell.includes('white');
}

/** Lone coins anywhere on the table, each with a direct stroke that pots it. */
export function plainPots(count: number): Pot[] {
  const random = seededRandom('pots');
  const pots: Pot[] = [];
  while (pots.length < count) {
    const coin: Piece = { id: 1, kind: 'white', x: 640 * random() - 320, y: 640 * random() - 320 };
    const direct = directPotsFor(coin).at(0);
    if (!direct || !isWithin(strikerSpans([coin], 0, 'simple'), direct.from.x)) continue;
    const contact = contactWaypoint(
      coin,
      { ...direct.pocket, speed: PACE },
      direct.from,
      STRIKER,
      PHYSICS,
    );
    if (!contact) continue;
    const stroke = strokeFor(direct.from.x, contact);
    if (drops([coin], stroke)) pots.push({ pieces: [coin], stroke, contact });
  }
  return pots;
}

/** The share of `pots` that a player makes, with the striker already in its place. */
export function shareMade(pots: Pot[], player: keyof typeof PLAYERS, wobble: number): number {
  const random = seededRandom('thumb');
  const made = pots.filter(({ pieces, stroke, contact }) => {
    const spans = strikerSpans(pieces, 0, 'simple');
    const controls = new Controls({ pieces, edge: 0, spans, physics: PHYSICS }, { x: stroke.x });
    PLAYERS[player]({ controls, wanted: aimOf(stroke), contact, random, wobble });
    return controls.played && drops(pieces, controls.played);
  });
  return made.length / pots.length;
}

export function benchAim(): void {
  const pots = plainPots(POTS);
  const players = Object.keys(PLAYERS) as (keyof typeof PLAYERS)[];
  printTable(`Pots made of ${formatNumber(POTS)}, into real pockets`, [
    ['Wobble', ...WOBBLES.map((px) => `${px} px`)],
    ...players.map((player) => [
      player,
      ...WOBBLES.map((wobble) => formatPercent(shareMade(pots, player, wobble))),
    ]),
  ]);
}
