/**
 * Each side's chance of winning a board, taken as a race between ordinary players. The bots' own
 * estimate is for players who often clear the table in one turn, and swings too far with every miss.
 */

import { colourOf, seatsInPlay, sidePlaying } from '../board';
import { applyError, trialErrorSamples } from '../bot/aim-error';
import { LEVEL_SETTINGS } from '../bot/levels';
import { countOf } from '../geometry';
import { strike } from '../play';
import { pointsLeft, pointsOf, VALUES } from '../points';
import { outcomeOf, rulebookOf } from '../rulebook';
import { SIDES } from '../seats';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';

/** The figures of a race. `finish`, `turn` and `queen` are counted in pots. */
export interface Race {
  /** How much a lead is worth. */
  sharpness: number;
  /** What everybody needs beyond the count, since the hardest coins are left to the end. */
  finish: number;
  /** What having the turn saves. */
  turn: number;
  /** What the queen adds for everybody. She takes two pots in a row, which is a long wait. */
  queen: number;
  /** How much more a lead is worth for each player beyond two who shares what is left. */
  crowd: number;
  /** The share of a position's chance that comes from its best stroke, and not from the count. */
  bestStroke: number;
}

/** From `npm run fit-carrom`. */
const RACES: Record<'colours' | 'points', Race> = {
  colours: { sharpness: 1.15, finish: 0, turn: 0.6, queen: 6.95, crowd: 0, bestStroke: 0.65 },
  points: { sharpness: 2.15, finish: 1.25, turn: 1.35, queen: 0.95, crowd: 0.2, bestStroke: 0.4 },
};

export const raceOf = ({ rules }: CarromState): Race =>
  RACES[rules === 'points' ? rules : 'colours'];

/** The index of a seat's side. */
export function sideAt(G: CarromState, seat: number): number {
  return rulebookOf(G)
    .sides(G.numPlayers)
    .findIndex((seats) => seats.includes(`${seat}`));
}

/** How much of the queen is still to be won. While she waits for her cover, she may well return. */
function queenLeft({ queen }: CarromState): number {
  return queen === 'pending' ? 0.5 : Number(queen === 'on-table');
}

function coinsNeeded(G: CarromState): number[] {
  return SIDES.map((side) => {
    const colour = colourOf(G, side);
    return countOf(G.pieces, colour) + countOf(G.placings, colour) + G.dues[colour];
  });
}

/** How many pots of the mean value take each seat to the target, or out of everybody's reach. */
function potsToWin(G: CarromState): number[] {
  const points = pointsOf(G);
  const pending = G.queen === 'pending' ? VALUES.queen * (1 - queenLeft(G)) : 0;
  points[G.shooter] += pending;
  const left = pointsLeft(G) - pending;
  const seats = seatsInPlay(G);
  return points.map((score, seat) => {
    if (!seats.includes(seat)) return Infinity;
    const rival = Math.max(
      ...seats.filter((other) => other !== seat).map((other) => points[other]),
    );
    const needed = Math.min((G.target ?? Infinity) - score, (rival + left - score) / 2);
    return (Math.max(needed, 0) * G.pieces.length) / left;
  });
}

/** Close to e to the power of −x. `Math.exp` differs between engines. */
function decay(x: number): number {
  let value = 1 / (1 + x / 64);
  for (let squarings = 0; squarings < 6; squarings++) value *= value;
  return value;
}

/**
 * Each side's chance in the board in play, by the count alone. Luck grows with the square root of a
 * race's length, so the sides are compared by the roots of what they need.
 */
export function countedChances(G: CarromState, race = raceOf(G)): number[] {
  const isPoints = G.rules === 'points';
  const { sharpness, finish, turn, queen, crowd } = race;
  const shooter = sideAt(G, G.shooter);
  const extra = finish + queen * queenLeft(G);
  const lengths = (isPoints ? potsToWin(G) : coinsNeeded(G)).map((pots, side) =>
    Math.sqrt(pots + extra + (side === shooter ? 0 : turn)),
  );
  const sharers = isPoints && !G.target ? seatsInPlay(G).length - 2 : 0;
  const shortest = Math.min(...lengths);
  const odds = lengths.map((length) =>
    decay(sharpness * (1 + crowd * sharers) * (length - shortest)),
  );
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}

/** Whether the move that led here ended a board. */
export function endsBoard(G: CarromState): boolean {
  if (G.rules === 'points') return outcomeOf(G) !== undefined;
  return G.last?.move === 'strike' && G.last.verdict.ending !== null;
}

/** Each side's result, if the move from `G` to `next` ended the board. Those who draw share it. */
export function boardResults(G: CarromState, next: CarromState): number[] | undefined {
  if (G.rules === 'points') {
    const outcome = outcomeOf(next);
    if (!outcome) return undefined;
    const points = pointsOf(next);
    const seats = seatsInPlay(next);
    const highest = Math.max(...seats.map((seat) => points[seat]));
    const leaders = seats.filter((seat) => points[seat] === highest);
    return points.map((_, seat) => Number(leaders.includes(seat)) / leaders.length);
  }
  const ending = next.last?.move === 'strike' ? next.last.verdict.ending : null;
  if (!ending) return undefined;
  const { winner } = ending;
  return SIDES.map((side) => (winner ? Number(sidePlaying(G, winner) === side) : 0.5));
}

/** A club player's errors are those of level 3. */
export const CLUB_ERROR = LEVEL_SETTINGS[3].aimError;

/** The last of the samples. A search chooses by the first, so those would flatter its stroke. */
const TRIALS = 64;

/** What becomes of a stroke in a club player's hands. */
export function withErrors(intended: Stroke): Stroke[] {
  return trialErrorSamples()
    .slice(-TRIALS)
    .map((sample) => {
      const played = { ...intended };
      applyError(intended, CLUB_ERROR, sample, played);
      return played;
    });
}

/** The states that those strokes lead to. */
export function triesOf(G: CarromState, intended: Stroke): CarromState[] {
  return withErrors(intended).map((played) => strike(G, played));
}

export function shareOf<Item>(items: readonly Item[], counts: (item: Item) => boolean): number {
  return items.filter(counts).length / items.length;
}

/** Each side's chance in `G`, given the tries of its best stroke. */
export function chancesOf(
  G: CarromState,
  tries: readonly CarromState[],
  race = raceOf(G),
): number[] {
  const after = tries.map((next) => boardResults(G, next) ?? countedChances(next, race));
  return countedChances(G, race).map((counted, side) => {
    const mean = after.reduce((sum, chances) => sum + chances[side], 0) / after.length;
    return counted + race.bestStroke * (mean - counted);
  });
}
