/** The games that puzzles are taken from, and the players whose mistakes say how hard one is. */

import { pick, seededRandom, type Random } from '../../games/random';
import type { RingoLevelSettings } from '../../games/ringo/bot/best-move';
import { movesOf, play, startMatch, type RingoState } from '../../games/ringo/match';
import { makePosition } from '../../games/ringo/notation';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import type { Board, RingoMove } from '../../games/ringo/rules';
import { DEFAULTS } from '../../games/ringo/setup';
import { botMove } from '../train/boards';

/** Much like the bot's levels 1 to 3, but spelt out, so that tuning those changes no puzzle. */
const PLAYERS: RingoLevelSettings[] = [
  { positions: 200, depth: 1, quiescence: false, error: 160 },
  { positions: 1000, depth: 2, quiescence: false, error: 90 },
  { positions: 5000, depth: 3, quiescence: true, error: 45 },
];
const ANALYST: RingoLevelSettings = { positions: 5000, depth: 20, quiescence: true, error: 0 };

/** Close games have the most positions in which one move decides, and five attackers give those. */
const ATTACKERS = [4, 5, 5, 6, 6, 7, 7] as const;
const RANDOM_PLIES = 4;
/** A longer game is heading for a draw by going to and fro. */
const MOST_PLIES = 120;
const TRIES_EACH = 4;

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((one, other) => one.key - other.key)
    .map(({ item }) => item);
}

function startAt(board: Board): RingoState {
  return startMatch({ ...DEFAULTS, position: makePosition(board, STANDARD.rings) });
}

/** Every board of one game on which there was a move to make. */
export function playGame(random: Random): Board[] {
  const players = { attackers: pick(PLAYERS, random), defenders: pick(PLAYERS, random) };
  const boards: Board[] = [];
  let G = startMatch({ ...DEFAULTS, attackers: pick(ATTACKERS, random) });
  for (let moves = movesOf(G); moves.length > 0 && G.plies < MOST_PLIES; moves = movesOf(G)) {
    boards.push(G.board);
    const player = players[G.board.toMove];
    G = play(G, G.plies < RANDOM_PLIES ? pick(moves, random) : botMove(G, player, random));
  }
  return boards;
}

export function isSameMove(one: RingoMove, other: RingoMove): boolean {
  return one.from === other.from && one.to === other.to;
}

/** The share of their tries in which the players choose another move than this. */
export function missRate(board: Board, move: RingoMove): number {
  const G = startAt(board);
  const random = seededRandom(makePosition(board, STANDARD.rings));
  const tries = PLAYERS.flatMap((player) =>
    Array.from({ length: TRIES_EACH }, () => botMove(G, player, random)),
  );
  return tries.filter((tried) => !isSameMove(tried, move)).length / tries.length;
}

/** The move that a good player would expect here. */
export function naturalMove(board: Board): RingoMove {
  return botMove(startAt(board), ANALYST, seededRandom(0));
}
