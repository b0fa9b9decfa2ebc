/** The change of aim or pace, from the same place, that turns a miss into a pot. */

import { colourOf, shootersEdge } from '../board';
import { Trials } from '../bot/trials';
import { magnitude } from '../geometry';
import { pots } from '../play';
import { rulebookOf } from '../rulebook';
import { seenFrom } from '../seats';
import { describeStroke, type Pot } from '../shots';
import type { CarromState, DiscKind } from '../state';
import { MAX_SPEED, type Stroke } from '../striker';
import { shareOf, withErrors } from './chance';

export interface Correction {
  /** How far to the right of a pot the stroke was aimed, in whole tenths. Left is negative. */
  degrees: number;
  /** What was wrong with its power, if that has to change. */
  power?: 'soft' | 'hard';
  /** The stroke put right. It pots. */
  stroke: Stroke;
}

/** The pot that a miss seems to have been meant for. */
export interface NearbyPot {
  pot: Pot;
  /** The least change that makes it. */
  correction: Correction;
  /** How often a club player makes it from that place, at the pace that suits it. */
  potRate: number;
}

/** A turn to the left, in tenths of a degree, and a factor for the speed. */
interface Change {
  tenths: number;
  factor: number;
}

/** Aim is searched this many tenths to each side, which is about two of level 1's errors. */
const WIDEST_TURN = 120;
/** Beyond this many, only an easy pot can have been the one meant. */
const NEAR_TURN = 50;
/** A pot counts as a fluke unless this many neighbouring tenths all make it. */
const NARROWEST_POT = 4;
const SPEED_FACTORS = [1, 1.15, 0.85, 1.35, 0.7, 1.8, 0.5, 2.5, 0.35];
/** A sure pot is as likely to have been meant as a hopeless one that lies this much nearer. */
const EASE_DEGREES = 6;
/** A club player makes an easy pot at least this often. */
export const EASY_POT = 0.45;

const RADIANS_A_TENTH = Math.PI / 1800;

/** Whether the shooter plays for this kind of piece. */
export function isOwn(G: CarromState, kind: DiscKind): boolean {
  return ['queen', ...rulebookOf(G).ownColours(G)].includes(kind);
}

/** The first piece of the shooter's that falls, in a stroke that pots. */
export function ownPotOf(G: CarromState, stroke: Stroke): Pot {
  return describeStroke(G, stroke).pots.find(({ kind }) => isOwn(G, kind))!;
}

function changed({ x, vx, vy }: Stroke, { tenths, factor }: Change): Stroke {
  // The tangent by its series, since `Math.tan` differs between engines.
  const angle = tenths * RADIANS_A_TENTH;
  const turn = angle + (angle * angle * angle) / 3;
  const scale = factor / magnitude(1, turn);
  return { x, vx: (vx - turn * vy) * scale + 0, vy: (vy + turn * vx) * scale + 0 };
}

const isSingle = ({ tenths, factor }: Change): boolean => tenths === 0 || factor === 1;

/** How large a change is, in degrees or their like. Two errors at once are less likely than one. */
function sizeOf(change: Change): number {
  const pace = 4 * (Math.max(change.factor, 1 / change.factor) - 1);
  return Math.abs(change.tenths) / 10 + pace + (isSingle(change) ? 0 : 2);
}

/** For each range of aims that all pot, the turn to its middle, or none if the aim is in it already. */
function turnsThatPot(mends: (tenths: number) => boolean): number[] {
  const turns = [];
  for (let start = -WIDEST_TURN; start <= WIDEST_TURN; start += NARROWEST_POT) {
    if (!mends(start)) continue;
    let [from, to] = [start, start];
    while (from > -WIDEST_TURN && mends(from - 1)) from--;
    while (to < WIDEST_TURN && mends(to + 1)) to++;
    if (to - from + 1 < NARROWEST_POT) continue;
    turns.push(from <= 0 && to >= 0 ? 0 : Math.round((from + to) / 2));
    start = NARROWEST_POT * Math.floor(to / NARROWEST_POT);
  }
  return turns;
}

/** Of the pots near a stroke that made none, the likeliest: a near one, and an easy one. */
export function findNearbyPot(G: CarromState, played: Stroke): NearbyPot | undefined {
  const trials = new Trials(G, seenFrom(shootersEdge(G), G.pieces));
  const isPot = (stroke: Stroke): boolean => pots(trials.play(stroke), colourOf(G, G.shooter));
  const mends = (change: Change): boolean => isPot(changed(played, change));
  // Of the speeds that are cut down to the limit, one is enough.
  const most = MAX_SPEED / magnitude(played.vx, played.vy);
  const factors = new Set(SPEED_FACTORS.map((factor) => Math.min(factor, most < 1.1 ? 1 : most)));
  const found = [...factors]
    .flatMap((factor) =>
      turnsThatPot((tenths) => mends({ tenths, factor })).map((tenths) => {
        const stroke = changed(played, { tenths, factor });
        const potRate = shareOf(withErrors(stroke), isPot);
        return { tenths, factor, stroke, pot: ownPotOf(G, stroke), potRate };
      }),
    )
    .sort((one, other) => sizeOf(one) - sizeOf(other));

  // Nobody is told to change both aim and pace where one of the two would do.
  const needed = found.filter(
    (way) => isSingle(way) || !(mends({ ...way, factor: 1 }) || mends({ ...way, tenths: 0 })),
  );
  const doubt = (way: (typeof found)[number]): number => sizeOf(way) - EASE_DEGREES * way.potRate;
  const [likeliest] = needed
    .filter(({ tenths, potRate }) => Math.abs(tenths) <= NEAR_TURN || potRate >= EASY_POT)
    .sort((one, other) => doubt(one) - doubt(other));
  if (!likeliest) return undefined;

  const { id, shots } = likeliest.pot;
  const isSamePot = ({ pot }: { pot: Pot }): boolean => pot.id === id && pot.shots[0] === shots[0];
  const ways = needed.filter(isSamePot);
  const { tenths, factor, stroke, pot } = ways.find(isSingle) ?? ways[0];
  const correction: Correction = { degrees: tenths / 10, stroke };
  if (factor !== 1) correction.power = factor > 1 ? 'soft' : 'hard';
  const potRate = Math.max(...found.filter(isSamePot).map((way) => way.potRate));
  return { pot, correction, potRate };
}
