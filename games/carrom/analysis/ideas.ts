/** Why a stroke cost what it did. Every finding is a fact that the rules or the simulator can check. */

import { distance, otherColour, type Piece } from '../geometry';
import { countFallen } from '../judge';
import { isPot, strike } from '../play';
import { describeStroke } from '../shots';
import type { CarromState, LastStroke } from '../state';
import type { Stroke } from '../striker';
import { endsBoard } from './chance';
import { EASY_POT, findNearbyPot, isOwn, type NearbyPot, ownPotOf } from './correction';

export type CarromIdea =
  | 'queen'
  | 'opposing-coin'
  | 'striker'
  | 'choice'
  | 'aim'
  | 'pace'
  | 'leave';

/** The rules that a stroke can fall foul of, each with its idea. */
const BREACHES = {
  'last-coin-loses': 'queen',
  'last-coin-returns': 'queen',
  'queen-without-right': 'queen',
  'queen-while-owing': 'queen',
  'cover-missed': 'queen',
  'opposing-last-coin': 'opposing-coin',
  'opposing-coin-ends-turn': 'opposing-coin',
  'opposing-coin': 'opposing-coin',
  striker: 'striker',
} as const satisfies Record<string, CarromIdea>;
export type Breach = keyof typeof BREACHES;

/** A stroke that pots. Rates are a club player's, from 0 to 1. */
export interface OpenPot {
  stroke: Stroke;
  /** The first piece of the shooter's that it pockets, where that lies. */
  piece: Piece;
  potRate: number;
}

export interface Findings {
  idea?: CarromIdea;
  breach?: Breach;
  /** Whether the piece that `nearby` pots was in a real pocket, and came out. */
  rattled?: boolean;
  nearby?: NearbyPot;
  /** The best stroke, if it pots. */
  best?: OpenPot;
  /** The next player's best stroke, if this one set its piece up. */
  gift?: OpenPot;
}

/** The best stroke in a position, if it pots. */
type BestPotIn = (G: CarromState) => OpenPot | undefined;

/** The least difference between two pots' rates that is worth a word. */
const TELLING_RATE = 0.3;
/** The choice is blamed only if it cost this many times what the hand did. */
const BENEFIT_OF_DOUBT = 1.5;
/** A piece that moves less than this, in mm, lies much as it did. */
const MOVED = 40;

export function openPot(G: CarromState, stroke: Stroke, potRate: number): OpenPot | undefined {
  if (!isPot(strike(G, stroke))) return undefined;
  const { id } = ownPotOf(G, stroke);
  return { stroke, piece: G.pieces.find((piece) => piece.id === id)!, potRate };
}

/** The gravest rule that a stroke broke. */
function breachOf(G: CarromState, { fell, colour, verdict }: LastStroke): Breach | undefined {
  const { ending, overruled, ruling, returns } = verdict;
  const striker = fell.includes('striker');
  const other = otherColour(colour);
  if (ending?.winner === other) {
    const queenIsLeft = G.queen === 'on-table' && !fell.includes('queen');
    if (ending.finish === 'cleared-for-opponent') return 'opposing-last-coin';
    if (queenIsLeft) return 'last-coin-loses';
    return striker ? 'striker' : 'opposing-last-coin';
  }
  if (striker) return 'striker';
  if (ending) return undefined;
  if (overruled === 'last-coin') return 'last-coin-returns';
  if (ruling === 'queen-without-right' || ruling === 'queen-while-owing') return ruling;
  if (overruled === 'opposing-coin') return 'opposing-coin-ends-turn';
  return !isOwn(G, other) && countFallen(fell, other) > returns[other]
    ? 'opposing-coin'
    : undefined;
}

/** The pot that a miss set up, and how much likelier it is than any that a mere tap would have left. */
function findGift(
  G: CarromState,
  played: Stroke,
  next: CarromState,
  bestPotIn: BestPotIn,
): { gift?: OpenPot; gain: number } {
  const gift = endsBoard(next) ? undefined : bestPotIn(next);
  const origin = G.pieces.find(({ id }) => id === gift?.piece.id);
  if (!gift || !origin || distance(origin, gift.piece) < MOVED) return { gain: 0 };
  const untouched = strike(G, { x: played.x, vx: 0, vy: 1 });
  return { gift, gain: gift.potRate - (bestPotIn(untouched)?.potRate ?? 0) };
}

/**
 * A miss throws away a share of a pot in up to three ways: the hand loses what the shot was worth,
 * the choice what the best shot was worth beyond that, and the leave what the next player gains. The
 * largest share names the idea.
 */
function explainMiss(
  G: CarromState,
  played: Stroke,
  next: CarromState,
  bestPotIn: BestPotIn,
): Findings {
  const nearby = findNearbyPot(G, played);
  const hand = nearby?.potRate ?? 0;
  const best = bestPotIn(G)?.potRate ?? 0;
  const choice = best >= EASY_POT ? best - hand : 0;
  const { gift, gain } = findGift(G, played, next, bestPotIn);

  if (gain >= Math.max(hand, choice, TELLING_RATE)) return { idea: 'leave', gift };
  if (choice > Math.max(BENEFIT_OF_DOUBT * hand, TELLING_RATE)) return { idea: 'choice', nearby };
  if (!nearby || hand < TELLING_RATE / 2) return {};
  const { degrees, power } = nearby.correction;
  const rattled = power === 'hard' && describeStroke(G, played).rattled.includes(nearby.pot.kind);
  return { idea: power && (rattled || Math.abs(degrees) < 1) ? 'pace' : 'aim', nearby, rattled };
}

/** What there is to say of the stroke that led from `G` to `next`. */
export function findIdea(G: CarromState, next: CarromState, bestPotIn: BestPotIn): Findings {
  const last = next.last as LastStroke;
  const breach = breachOf(G, last);
  if (isPot(next)) return breach ? { idea: BREACHES[breach], breach } : {};
  const best = bestPotIn(G);
  if (breach) {
    const idea = BREACHES[breach];
    // A stroke that broke the queen's rules went for the wrong piece, however well it was played.
    const nearby = idea === 'queen' ? undefined : findNearbyPot(G, last.stroke);
    return { idea, breach, best, nearby };
  }
  const miss = explainMiss(G, last.stroke, next, bestPotIn);
  // With no cover to be had, the fault lay in taking the queen.
  const lacksCover = !miss.idea && last.verdict.ruling === 'cover-missed';
  return lacksCover ? { idea: 'queen', breach: 'cover-missed' } : { best, ...miss };
}
