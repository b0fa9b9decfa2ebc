/** Games between fallible bots, as a source of realistic positions. */

import { pick, type Random } from '../../games/random';
import { findBestMove, type RingoLevelSettings } from '../../games/ringo/bot/best-move';
import { movesOf, play, startMatch, type RingoState } from '../../games/ringo/match';
import { makePosition } from '../../games/ringo/notation';
import type { Board, RingoMove } from '../../games/ringo/rules';
import { DEFAULTS } from '../../games/ringo/setup';
import { CELLS, indexOf, mirror, RINGS } from '../../cli/solve/retrograde/grid';

/** The players of the games that the positions come from: between levels 3 and 4. */
const PLAYER = { positions: 3000, depth: 5, quiescence: true, error: 30 };
const OPENING_PLIES = 4;
/** A game that has stalled this long has nothing new to show. */
const STALLED_PLIES = 30;

export function botMove(G: RingoState, settings: RingoLevelSettings, random: Random): RingoMove {
  const { from, to } = findBestMove(G, settings, random);
  return movesOf(G).find((move) => move.from === from && move.to === to)!;
}

/** The boards of one game. Five attackers come up most, since all of their boards have exact values. */
export function playBoards(settings: RingoLevelSettings, random: Random): Board[] {
  let G = startMatch({ ...DEFAULTS, attackers: pick([7, 6, 6, 5, 5, 5, 5, 4] as const, random) });
  const boards: Board[] = [];
  while (G.finishedLegs.length === 0 && G.quietMoves.length < STALLED_PLIES) {
    boards.push(G.board);
    G = play(G, G.plies < OPENING_PLIES ? pick(movesOf(G), random) : botMove(G, settings, random));
  }
  return boards;
}

export function gameBoards(random: Random): Board[] {
  return playBoards(PLAYER, random);
}

/** Different boards to measure on, at most one from each call of `source`. */
export function drawBoards(
  source: (random: Random) => Board[],
  fits: (board: Board) => boolean,
  count: number,
  random: Random,
): Board[] {
  const boards = new Map<string, Board>();
  while (boards.size < count) {
    const fitting = source(random).filter((board) => isHeldOut(board) && fits(board));
    const board = fitting.length > 0 ? pick(fitting, random) : undefined;
    if (board) boards.set(makePosition(board, RINGS), board);
  }
  return [...boards.values()];
}

/** One board in eight, with its mirror image, is never fitted to. Measurements start from those. */
export function isHeldOut({ attackers, defenders }: Board): boolean {
  const hash = (place: (cell: number) => number): number => {
    const sum = (cells: Board['attackers'], salt: number): number =>
      cells.reduce((all, cell) => all + scramble(salt + place(indexOf(cell))), 0);
    return scramble(sum(attackers, 1) + sum(defenders, 100));
  };
  return (hash((cell) => cell) + hash(mirror)) % 8 === 0;
}

function scramble(value: number): number {
  const bits = Math.imul(value ^ (value >>> 15), 0x2c1b3c6d);
  return Math.imul(bits ^ (bits >>> 13), 0x297a2d39) >>> 8;
}

/** A board with two to five attackers, and all pieces anywhere. The game may be over on it. */
export function randomBoard(random: Random): Board {
  const free = [...CELLS];
  const place = (count: number): Board['attackers'] =>
    Array.from({ length: count }, () => free.splice(Math.floor(random() * free.length), 1)[0]);
  const castle = Number(random() < 0.15);
  return {
    attackers: place(pick([2, 3, 3, 4, 4, 4, 5, 5, 5], random) - castle),
    defenders: place(pick([1, 2, 2, 3, 3, 3, 4, 4, 4, 4], random)),
    castle,
    toMove: pick(['attackers', 'defenders'] as const, random),
  };
}
