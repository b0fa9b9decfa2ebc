// Four ways to play a stroke that one has in mind, each through the site's own gestures.

import {
  DEAD_ZONE_PX,
  FINE_RATIO,
  FULL_PULL_OF_BOARD,
  pressToPull,
} from '../../../client/games/carrom/input/pull';
import {
  drawPower,
  LEAST_DRAW_PX,
  pressToAim,
  turnWheel,
  WHEEL_DEGREES_PER_PX,
  wheelDirection,
} from '../../../client/games/carrom/input/set-gestures';
import {
  HANDLE_PX,
  type StrikerControls,
  type StrikerState,
} from '../../../client/games/carrom/input/striker';
import { DEGREE, degrees, wrapAngle } from '../../../client/games/carrom/maths';
import {
  type ShooterView,
  type StrikerAim,
  strokeOf,
} from '../../../client/games/carrom/shooter-view';
import { type Point } from '../../../games/carrom/geometry';
import type { Stroke } from '../../../games/carrom/striker';
import { normal, type Random } from '../../../games/random';
import { PHONE, pixelOf, Thumb } from './thumb';

/** The standard deviation of the eye's reading of the guide. A smaller error is left alone. */
const EYE = 0.1 * DEGREE;
const MOST_CORRECTIONS = 5;
const REACTION_MS = 250;
const STROKE_MS = 400;
/** Slow enough for the pull's fine aim, in pixels a millisecond. */
const CREEP = 0.03;

/** Stands in for the board: it holds the striker's state, and takes the stroke. */
export class Controls implements StrikerControls {
  played?: Stroke;

  constructor(
    readonly shooterView: ShooterView,
    public striker: StrikerState,
  ) {}

  onChange = (striker: StrikerState): void => {
    this.striker = striker;
  };

  onStrike = (x: number, aim: StrikerAim): void => {
    this.played = strokeOf(x, aim);
  };
}

export interface Attempt {
  controls: Controls;
  wanted: StrikerAim;
  /** Where the striker's centre should meet the coin. */
  contact: Point;
  random: Random;
  wobble: number;
}

/** Reads the guide, and calls `turn` with the error seen, until none is. An overshoot halves later turns. */
function correct({ controls, wanted, random }: Attempt, turn: (radians: number) => void): void {
  let gain = 1;
  let before = 0;
  for (let look = 0; look < MOST_CORRECTIONS; look++) {
    const seen =
      wrapAngle(wanted.bearing - (controls.striker.aim?.bearing ?? 0)) + EYE * normal(random);
    if (Math.abs(seen) < EYE) return;
    if (seen * before < 0 && Math.abs(seen) > Math.abs(before) / 2) gain /= 2;
    before = seen;
    turn(gain * seen);
  }
}

/** Pulls from the table's centre to a `share` of the length, corrects if `careful`, and pulls the rest. */
function pull(attempt: Attempt, share: number, careful: boolean): void {
  const { controls, wanted, random, wobble } = attempt;
  const full = FULL_PULL_OF_BOARD * PHONE.table.width;
  const length = DEAD_ZONE_PX + wanted.power * (full - DEAD_ZONE_PX);
  const [sin, cos] = [Math.sin(wanted.bearing), Math.cos(wanted.bearing)];
  const back = (px: number): Point => ({ x: -sin * px, y: cos * px });
  const thumb = new Thumb(random, wobble, PHONE.table.centre, (pointer) =>
    pressToPull(pointer, controls),
  );
  thumb.move(back(share * length), STROKE_MS);
  thumb.rest(REACTION_MS);
  if (careful) {
    correct(attempt, (radians) => {
      const px = (radians * share * length) / FINE_RATIO;
      thumb.move({ x: -cos * px, y: -sin * px }, Math.abs(px) / CREEP);
      thumb.rest(REACTION_MS);
    });
  }
  if (share < 1) thumb.move(back((1 - share) * length), STROKE_MS);
  thumb.rest(REACTION_MS);
  thumb.lift();
}

function setAim(attempt: Attempt): void {
  const { controls, wanted, contact, random, wobble } = attempt;
  const tap = new Thumb(random, wobble, pixelOf(contact), (pointer) =>
    pressToAim(pointer, controls),
  );
  tap.rest(80);
  tap.lift();

  const perDegree =
    wheelDirection(controls.shooterView, controls.striker.aim ?? wanted) / WHEEL_DEGREES_PER_PX;
  const middle = { x: PHONE.wheelWidth / 2, y: 0 };
  const wheel = new Thumb(
    random,
    wobble,
    middle,
    (pointer) => turnWheel(pointer, controls),
    PHONE.wheelWidth,
  );
  correct(attempt, (radians) => {
    wheel.move({ x: degrees(radians) * perDegree, y: 0 }, STROKE_MS);
    wheel.rest(REACTION_MS);
  });
  wheel.rest(REACTION_MS);
  wheel.lift();

  const handle = { x: HANDLE_PX / 2, y: 0 };
  const slider = new Thumb(
    random,
    wobble,
    handle,
    (pointer) => drawPower(pointer, controls),
    PHONE.powerWidth,
  );
  const travel = PHONE.powerWidth - HANDLE_PX - LEAST_DRAW_PX;
  slider.move({ x: LEAST_DRAW_PX + wanted.power * travel, y: 0 }, STROKE_MS);
  slider.rest(REACTION_MS);
  slider.lift();
}

export const PLAYERS = {
  'Pull, at once': (attempt) => pull(attempt, 1, false),
  'Pull: aim, then add power': (attempt) => pull(attempt, 0.6, true),
  'Pull: power, then aim': (attempt) => pull(attempt, 1, true),
  'Set aim: tap, wheel, slider': setAim,
} satisfies Record<string, (attempt: Attempt) => void>;
