// Carrom is two games on one table. In the colour game, under the simple or the international rules,
// two sides race to pocket their own coins. In the points game anybody pockets anything. A rulebook
// is all that differs between them.

import type { PlayerID } from 'boardgame.io';
import type { Outcome } from '../traits';
import { COLOUR_GAME } from './colours';
import type { Colour, Piece } from './geometry';
import type { StrokeEffect } from './judge';
import { POINTS_GAME } from './points';
import type { BoardState, CarromState, Verdict } from './state';
import type { RuleSet } from './striker';

/** The score as `ctx.gameover` has it: a figure for each side. */
export interface Standing {
  /** Points in the game in play, or in the last one. */
  points: number[];
  /** Games won, in a match. */
  games?: number[];
}

export interface Rulebook {
  playerCounts: readonly number[];
  /** The seats that win and lose together. */
  sides(numPlayers: number): PlayerID[][];
  /** The colours that the shooter plays for. */
  ownColours(G: CarromState): readonly Colour[];
  /** Those of `pieces` that the shooter should try to pocket now. */
  targets(G: CarromState, pieces: readonly Piece[]): Piece[];
  judge(G: CarromState, shot: StrokeEffect): Verdict;
  /** What a verdict changes, apart from the pieces on the table and whose turn it is. */
  record(G: CarromState, shot: StrokeEffect, verdict: Verdict): Partial<BoardState>;
  standing(G: CarromState): Standing;
  /** Each seat's points over the whole match. */
  scores(G: CarromState): number[];
  outcome(G: CarromState): (Outcome & Standing) | undefined;
}

export function rulebookOf({ rules }: { rules?: RuleSet }): Rulebook {
  return rules === 'points' ? POINTS_GAME : COLOUR_GAME;
}

/** How the match has ended, if it has. */
export function outcomeOf(G: CarromState): (Outcome & Standing) | undefined {
  return rulebookOf(G).outcome(G);
}
