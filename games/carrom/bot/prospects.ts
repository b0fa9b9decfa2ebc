import { isClear } from '../aim';
import type { Edge } from '../seats';
import {
  COIN_RADIUS,
  COINS_A_SIDE,
  type Colour,
  type Kind,
  length,
  type Point,
  STRIKER_RADIUS,
} from '../geometry';
import { AWKWARD, linesFor } from './ease';

/** The chance of potting a coin from deep in a cluster. */
const BURIED = 0.5;
/** Pieces closer than this, in mm, make a cluster. */
const CROWDING = 60;
/** Even the easiest pot may go wrong, so a coin down is always better than a coin left. */
const SURE = 0.985;
/** How much each further stroke to come helps to free a coin that is hard now. */
const RELIEF = 0.2;

interface Spot extends Point {
  kind: Kind;
}

/** Cosine and sine of the turn that brings an edge to the bottom. */
const TURNS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** A layout that is refilled in place, and what a side can hope for from it. */
export class Prospects {
  private readonly spots: Spot[] = Array.from({ length: 2 * COINS_A_SIDE + 1 }, () => ({
    x: 0,
    y: 0,
    kind: 'queen',
  }));
  private count = 0;
  private turn = TURNS[0];
  private readonly contact: Point = { x: 0, y: 0 };

  /** Empties the table, for a player at `edge` of the coordinates that `add` will be given. */
  reset(edge: Edge): void {
    this.count = 0;
    this.turn = TURNS[edge];
  }

  add({ x, y }: Point, kind: Kind): void {
    const spot = this.spots[this.count++];
    spot.x = x * this.turn[0] + y * this.turn[1];
    spot.y = y * this.turn[0] - x * this.turn[1];
    spot.kind = kind;
  }

  /** The chance that a good player pockets every coin of `colour`, and the queen, in one turn. */
  runOut(colour: Colour): number {
    let targets = 0;
    let hasQueen = false;
    for (let index = 0; index < this.count; index++) {
      const { kind } = this.spots[index];
      if (kind === 'queen') hasQueen = true;
      if (kind === colour || kind === 'queen') targets++;
    }
    const weight = 1 / (1 + RELIEF * (targets - 1));
    let all = 1;
    let next = 0;
    for (let index = 0; index < this.count; index++) {
      const spot = this.spots[index];
      if (spot.kind !== colour && spot.kind !== 'queen') continue;
      const chance = this.chanceToPot(spot);
      all *= SURE * (1 - (1 - chance) * weight);
      const mustWait = hasQueen && targets === 2 && spot.kind !== 'queen';
      if (chance > next && !mustWait) next = chance;
    }
    // The next pot gets no such help.
    return targets === 0 ? 1 : (all * next) / (1 - (1 - next) * weight);
  }

  private chanceToPot(coin: Spot): number {
    const { spots, count, contact } = this;
    const lines = linesFor(coin);
    for (let index = 0; index < lines.length; index++) {
      const { pocket, from, chance } = lines[index];
      if (!isClear(coin, pocket, COIN_RADIUS, spots, coin, count)) continue;
      const back = (STRIKER_RADIUS + COIN_RADIUS) / length(pocket.x - coin.x, pocket.y - coin.y);
      contact.x = coin.x - (pocket.x - coin.x) * back;
      contact.y = coin.y - (pocket.y - coin.y) * back;
      if (isClear(from, contact, STRIKER_RADIUS, spots, coin, count)) return chance;
    }
    let crowd = 0;
    for (let index = 0; index < count; index++) {
      const dx = spots[index].x - coin.x;
      const dy = spots[index].y - coin.y;
      if (dx * dx + dy * dy < CROWDING * CROWDING) crowd++;
    }
    return BURIED + (AWKWARD - BURIED) / crowd;
  }
}
