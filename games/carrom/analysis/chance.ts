/**
 * The chance of winning a board, taken as a race between two club players. The bots' own estimate
 * is for players who often clear the table in one turn, and swings too far with every miss.
 */

import { colourOf, sidePlaying } from '../board';
import { applyError, trialErrorSamples } from '../bot/aim-error';
import { LEVEL_SETTINGS } from '../bot/levels';
import { type Colour, countOf, otherColour } from '../geometry';
import { isPot, strike } from '../play';
import { type Side, sideOf } from '../seats';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';

/** How often a club player's stroke pots and keeps the turn. */
const POT_RATE = 0.65;

const races = new Map<string, number>();

/** The chance that the side to strike makes `own` pots before the other side makes `theirs`. */
function raceChance(own: number, theirs: number): number {
  if (own === 0) return 1;
  const key = `${own} ${theirs}`;
  if (!races.has(key)) {
    // After a miss by each side the race stands as it did, so it is decided by who pots first.
    const potsFirst = 1 / (2 - POT_RATE);
    const otherwise = 1 - raceChance(theirs - 1, own);
    races.set(key, potsFirst * raceChance(own - 1, theirs) + (1 - potsFirst) * otherwise);
  }
  return races.get(key)!;
}

/** A side cannot finish while the queen is on the table, so she counts against both. */
function potsNeeded({ pieces, placings, dues, queen }: CarromState, colour: Colour): number {
  const coins = countOf(pieces, colour) + countOf(placings, colour) + dues[colour];
  return coins + Number(queen === 'on-table');
}

/** Whether the move that led here ended a board. */
export function endsBoard({ last }: CarromState): boolean {
  return last?.move === 'strike' && last.verdict.ending !== null;
}

/** A side's chance in the board in play, by the count of pieces alone. */
export function countedChance(G: CarromState, side: Side): number {
  const colour = colourOf(G, G.shooter);
  const lead = 2 * raceChance(potsNeeded(G, colour), potsNeeded(G, otherColour(colour))) - 1;
  // The side ahead has potted its easy coins, so a small lead is worth about half of what it seems.
  const shooters = 0.5 + (lead * (1 + lead * lead)) / 4;
  return side === sideOf(G.shooter) ? shooters : 1 - shooters;
}

/** The shooter's result, if the stroke that led from `G` to `next` ended the board. */
export function boardResult(G: CarromState, { last }: CarromState): number | undefined {
  const ending = last?.move === 'strike' ? last.verdict.ending : null;
  if (!ending) return undefined;
  return ending.winner ? Number(sidePlaying(G, ending.winner) === sideOf(G.shooter)) : 0.5;
}

/** A club player's errors are those of level 3. */
export const CLUB_ERROR = LEVEL_SETTINGS[3].aimError;

const TRIALS = 40;

interface Prospects {
  /** The share of tries that pot. */
  potRate: number;
  /** The shooter's mean chance afterwards. */
  chance: number;
}

/** The shooter's chance after the stroke from `G` to `next`, by the count of pieces. */
export function chanceAfter(G: CarromState, next: CarromState): number {
  return boardResult(G, next) ?? countedChance(next, sideOf(G.shooter));
}

/** What comes of a stroke in a club player's hands. */
export function prospectsOf(G: CarromState, intended: Stroke): Prospects {
  const played = { ...intended };
  let pots = 0;
  let chances = 0;
  for (const sample of trialErrorSamples().slice(0, TRIALS)) {
    applyError(intended, CLUB_ERROR, sample, played);
    const next = strike(G, played);
    pots += Number(isPot(next));
    chances += chanceAfter(G, next);
  }
  return { potRate: pots / TRIALS, chance: chances / TRIALS };
}
