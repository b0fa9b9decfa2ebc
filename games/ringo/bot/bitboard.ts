/** The search's board and move generator. `bits.ts` describes the layout of the bits. */

import type { Cell } from '../cells';
import type { Board, Variant } from '../rules';
import {
  anticlockwise,
  BAND_CELLS,
  clockwise,
  count,
  lowestBit,
  NEUTRAL,
  opposite,
  RING,
} from './bits';
import {
  ANTICLOCKWISE,
  CAPTURED,
  CASTLE_INDEX,
  CLOCKWISE,
  indexOf,
  INWARD,
  JUMP,
  NOWHERE,
  origin,
  OUTWARD,
  TO,
} from './move-codes';

/** A side is the index of its inner band (rings 1 to 3). Its outer band (4 to 6) comes next. */
export const ATTACKERS = 0;
export const DEFENDERS = 2;

const FULL_BAND = (1 << BAND_CELLS) - 1;

/**
 * The board as the search needs it: moves are made and unmade in place, and nothing is allocated.
 */
export class Bitboard {
  readonly bands = new Int32Array(4);
  castle: number;
  side: number;
  /** Each side's pieces outside the castle. */
  attackers: number;
  defenders: number;

  private readonly outerCells: number;
  private readonly neutralLimit: boolean;
  private readonly neutralLeap: boolean;

  constructor(board: Board, variant: Variant) {
    const place = (side: number, cells: Cell[]): void =>
      cells.forEach((cell) => this.toggle(side, indexOf(cell)));
    place(ATTACKERS, board.attackers);
    place(DEFENDERS, board.defenders);
    this.castle = board.castle;
    this.side = board.toMove === 'attackers' ? ATTACKERS : DEFENDERS;
    this.attackers = board.attackers.length;
    this.defenders = board.defenders.length;
    this.outerCells = (1 << (8 * variant.rings - BAND_CELLS)) - 1;
    this.neutralLimit = variant.neutralLimit;
    this.neutralLeap = variant.neutralLeap;
  }

  /**
   * Whether the side to move has lost. Being blocked is not checked: it shows as having no moves.
   */
  isLost(): boolean {
    return this.castle > 1 || this.attackers + this.castle < 2 || this.defenders === 0;
  }

  /** Whether the attackers win with their next move. Only a capture can stop it. */
  threatensToWin(): boolean {
    return this.castle === 1 && (this.bands[ATTACKERS] & RING) !== 0;
  }

  /** Thirty bits that tell positions apart. Each odd `salt` gives an independent hash. */
  hash(salt: number): number {
    const { bands } = this;
    let hash = Math.imul(bands[0] | (this.castle << 24) | (this.side << 26), salt);
    hash = Math.imul(hash ^ (hash >>> 15) ^ bands[1], salt);
    hash = Math.imul(hash ^ (hash >>> 15) ^ bands[2], salt);
    hash = Math.imul(hash ^ (hash >>> 15) ^ bands[3], salt);
    return hash >>> 2;
  }

  make(move: number): void {
    this.movePieces(move, 1);
    this.side ^= DEFENDERS;
  }

  unmake(move: number): void {
    this.side ^= DEFENDERS;
    this.movePieces(move, -1);
  }

  /** Writes the legal moves into `list` from `start` on, and returns where they end. */
  generate(list: Int16Array, start: number): number {
    return this.generateSteps(list, this.generateJumps(list, start));
  }

  generateJumps(list: Int16Array, start: number): number {
    const { bands, side } = this;
    const inner = bands[side];
    const outer = bands[side + 1];
    const jumpable = this.neutralLeap ? FULL_BAND : FULL_BAND ^ NEUTRAL;
    const innerEnemies = bands[side ^ DEFENDERS] & jumpable;
    const outerEnemies = bands[(side ^ DEFENDERS) + 1] & jumpable;
    const innerFree = this.innerFree();
    const outerFree = this.outerFree();

    let end = this.sidewaysJumps(list, start, 0, inner, innerEnemies, innerFree);
    end = addMoves(list, end, JUMP + INWARD, inner & (innerEnemies << 8) & (innerFree << 16));
    if (side === DEFENDERS) {
      const outward =
        inner & beyond(innerEnemies, outerEnemies, 1) & beyond(innerFree, outerFree, 2);
      end = addMoves(list, end, JUMP + OUTWARD, outward);
      if (this.castle > 0) end = addMoves(list, end, JUMP + INWARD, inner & opposite(innerFree));
    }
    if (outer === 0) return end;

    end = this.sidewaysJumps(list, end, BAND_CELLS, outer, outerEnemies, outerFree);
    const inward = outer & within(innerEnemies, outerEnemies, 1) & within(innerFree, outerFree, 2);
    end = addMoves(list, end, JUMP + INWARD + BAND_CELLS, inward);
    if (side === ATTACKERS) return end;
    return addMoves(
      list,
      end,
      JUMP + OUTWARD + BAND_CELLS,
      outer & (outerEnemies >> 8) & (outerFree >> 16),
    );
  }

  /** The attackers' forcing steps: into an empty castle, or onto ring 1 once one is inside. */
  generateCastleThreats(list: Int16Array, start: number): number {
    const targets = this.castle === 0 ? RING : (this.innerFree() & RING) << 8;
    return addMoves(list, start, INWARD, this.bands[ATTACKERS] & targets);
  }

  innerFree(): number {
    return FULL_BAND ^ (this.bands[ATTACKERS] | this.bands[DEFENDERS]);
  }

  outerFree(): number {
    return this.outerCells ^ (this.bands[ATTACKERS + 1] | this.bands[DEFENDERS + 1]);
  }

  private generateSteps(list: Int16Array, start: number): number {
    const inner = this.bands[this.side];
    const outer = this.bands[this.side + 1];
    const innerFree = this.innerFree();
    const outerFree = this.outerFree();
    const open = this.isNeutralFull(0) ? FULL_BAND ^ NEUTRAL : FULL_BAND;
    const gates = this.side === ATTACKERS ? RING : 0;

    let end = addMoves(list, start, INWARD, inner & ((innerFree << 8) | gates));
    end = addMoves(list, end, INWARD + BAND_CELLS, outer & within(innerFree, outerFree, 1));
    end = addMoves(list, end, CLOCKWISE, inner & clockwise(innerFree & open));
    end = addMoves(list, end, ANTICLOCKWISE, inner & anticlockwise(innerFree & open));
    end = addMoves(list, end, CLOCKWISE + BAND_CELLS, outer & clockwise(outerFree & open));
    end = addMoves(list, end, ANTICLOCKWISE + BAND_CELLS, outer & anticlockwise(outerFree & open));
    if (this.side === ATTACKERS) return end;
    end = addMoves(list, end, OUTWARD, inner & beyond(innerFree, outerFree, 1));
    return addMoves(list, end, OUTWARD + BAND_CELLS, outer & (outerFree >> 8));
  }

  private sidewaysJumps(
    list: Int16Array,
    start: number,
    firstCell: number,
    own: number,
    enemies: number,
    free: number,
  ): number {
    const open = this.isNeutralFull(1) ? free & ~NEUTRAL : free;
    const end = addMoves(
      list,
      start,
      JUMP + CLOCKWISE + firstCell,
      own & clockwise(enemies & clockwise(open)),
    );
    return addMoves(
      list,
      end,
      JUMP + ANTICLOCKWISE + firstCell,
      own & anticlockwise(enemies & anticlockwise(open)),
    );
  }

  /** Whether `neutralLimit` keeps out the side to move, for a move that makes 0 or 1 `captures`. */
  private isNeutralFull(captures: number): boolean {
    if (!this.neutralLimit || this.side === DEFENDERS) return false;
    const inside =
      count(this.bands[ATTACKERS] & NEUTRAL) + count(this.bands[ATTACKERS + 1] & NEUTRAL);
    return inside >= this.defenders - captures;
  }

  private movePieces(move: number, sign: number): void {
    const { side } = this;
    const to = TO[move];
    const captured = CAPTURED[move];
    this.toggle(side, origin(move));
    if (to === CASTLE_INDEX) {
      this.castle += sign;
      this.attackers -= sign;
    } else this.toggle(side, to);

    if (captured === NOWHERE) return;
    if (captured === CASTLE_INDEX) {
      this.castle -= sign;
      return;
    }
    this.toggle(side ^ DEFENDERS, captured);
    if (side === ATTACKERS) this.defenders -= sign;
    else this.attackers -= sign;
  }

  private toggle(side: number, cell: number): void {
    if (cell < BAND_CELLS) this.bands[side] ^= 1 << cell;
    else this.bands[side + 1] ^= 1 << (cell - BAND_CELLS);
  }
}

/** A band in which each inner cell has the bit of the cell that is `rings` further out. */
export function beyond(inner: number, outer: number, rings: number): number {
  return (inner >> (8 * rings)) | ((outer << (BAND_CELLS - 8 * rings)) & FULL_BAND);
}

/** A band in which each outer cell has the bit of the cell that is `rings` further in. */
function within(inner: number, outer: number, rings: number): number {
  return (outer << (8 * rings)) | (inner >> (BAND_CELLS - 8 * rings));
}

/** Adds a move of one kind for each bit of `pieces`, and returns the list's new end. */
function addMoves(list: Int16Array, start: number, kind: number, pieces: number): number {
  let end = start;
  for (let left = pieces; left !== 0; left &= left - 1) list[end++] = kind + lowestBit(left);
  return end;
}
