// Estimates how a turn will go: a side's chance to run out, which is to pocket all its coins and the
// queen, or what a player of the points game will score.

import { isPathClear } from '../aim';
import {
  COIN_RADIUS,
  type Colour,
  magnitude,
  MOST_PIECES,
  type PieceKind,
  type Point,
  STRIKER_RADIUS,
} from '../geometry';
import { VALUES } from '../points';
import type { Edge } from '../seats';
import { directPotsFor, INDIRECT_CHANCE } from './direct-pots';

/** The chance of potting a coin from deep in a cluster. */
const CLUSTERED_CHANCE = 0.5;
/** Pieces closer than this, in mm, make a cluster. */
const CLUSTER_DISTANCE = 60;
/** Even the easiest pot may go wrong, so a coin down is always better than a coin left. */
const BEST_CHANCE = 0.985;
/** How much easier a hard coin is taken to get for each other stroke, which may knock it free. */
const RELIEF_PER_STROKE = 0.2;

/** In the points game, how much less each further pot of a run counts, for what may go wrong. */
const RUN_DISCOUNT = 0.85;

interface PlacedPiece extends Point {
  kind: PieceKind;
}

/** Cosine and sine of the rotation that brings an edge to the bottom. */
const ROTATIONS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/**
 * Call `reset`, `add` each piece, then ask. It runs in every trial, so it reuses its
 * objects.
 */
export class RunOutEstimator {
  private readonly pieces: PlacedPiece[] = Array.from({ length: MOST_PIECES }, () => ({
    x: 0,
    y: 0,
    kind: 'queen',
  }));
  private count = 0;
  private rotation = ROTATIONS[0];
  private readonly contact: Point = { x: 0, y: 0 };

  /** Empties the board, for a player at `edge` of the coordinates that `add` will be given. */
  reset(edge: Edge): void {
    this.count = 0;
    this.rotation = ROTATIONS[edge];
  }

  add({ x, y }: Point, kind: PieceKind): void {
    const piece = this.pieces[this.count++];
    piece.x = x * this.rotation[0] + y * this.rotation[1];
    piece.y = y * this.rotation[0] - x * this.rotation[1];
    piece.kind = kind;
  }

  /** The chance that a good player pockets every coin of `colour`, and the queen, in one turn. */
  runOutChance(colour: Colour): number {
    let targets = 0;
    let hasQueen = false;
    for (let index = 0; index < this.count; index++) {
      const { kind } = this.pieces[index];
      if (kind === 'queen') hasQueen = true;
      if (kind === colour || kind === 'queen') targets++;
    }
    const weight = 1 / (1 + RELIEF_PER_STROKE * (targets - 1));
    let all = 1;
    let next = 0;
    for (let index = 0; index < this.count; index++) {
      const piece = this.pieces[index];
      if (piece.kind !== colour && piece.kind !== 'queen') continue;
      const chance = this.chanceToPot(piece);
      all *= BEST_CHANCE * (1 - (1 - chance) * weight);
      const mustWait = hasQueen && targets === 2 && piece.kind !== 'queen';
      if (chance > next && !mustWait) next = chance;
    }
    // The easiest pot comes first, so no earlier stroke can help it: take its relief back out.
    return targets === 0 ? 1 : (all * next) / (1 - (1 - next) * weight);
  }

  /** The points that a good player scores in one turn, easiest pot first. That one also wins `stake`. */
  runValue(stake = 0): number {
    const pots = this.pieces
      .slice(0, this.count)
      .map((piece) => ({ chance: this.chanceToPot(piece), points: VALUES[piece.kind] }))
      .sort((one, other) => other.chance - one.chance);
    let value = stake * (pots.at(0)?.chance ?? 0);
    let reached = 1;
    for (const { chance, points } of pots) {
      reached *= chance * RUN_DISCOUNT;
      value += reached * points;
    }
    return value;
  }

  private chanceToPot(coin: PlacedPiece): number {
    const { pieces, count, contact } = this;
    const pots = directPotsFor(coin);
    for (let index = 0; index < pots.length; index++) {
      const { pocket, from, chance } = pots[index];
      if (!isPathClear(coin, pocket, COIN_RADIUS, pieces, coin, count)) continue;
      const back = (STRIKER_RADIUS + COIN_RADIUS) / magnitude(pocket.x - coin.x, pocket.y - coin.y);
      contact.x = coin.x - (pocket.x - coin.x) * back;
      contact.y = coin.y - (pocket.y - coin.y) * back;
      if (isPathClear(from, contact, STRIKER_RADIUS, pieces, coin, count)) return chance;
    }
    let crowd = 0;
    for (let index = 0; index < count; index++) {
      const dx = pieces[index].x - coin.x;
      const dy = pieces[index].y - coin.y;
      if (dx * dx + dy * dy < CLUSTER_DISTANCE * CLUSTER_DISTANCE) crowd++;
    }
    return CLUSTERED_CHANCE + (INDIRECT_CHANCE - CLUSTERED_CHANCE) / crowd;
  }
}
