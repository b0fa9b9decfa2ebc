// What a pointer and the keys do to the striker.

import { toView } from '../../../../games/carrom/seats';
import { BASELINE_Y, HALF_TABLE } from '../../../../games/carrom/geometry';
import type { CordProps } from '../drawing/Guides';
import type { Drag, Input, Pointer } from './listeners';
import { clamp, DEGREE, wrapped } from '../maths';
import { aimBeforeLift, currentAim, extendPull, type Pull, SLACK_PX } from './pull';
import { type Aim, snapped, type Stance, stepped } from '../shooter-view';

/** The striker while a stroke is being prepared. */
export interface Hold {
  x: number;
  aim?: Aim;
  /** The pull under way, in millimetres on the board. */
  cord?: CordProps;
  sliding?: boolean;
}

export interface Hand {
  stance: Stance;
  hold: Hold;
  change: (hold: Hold) => void;
  strike: (x: number, aim: Aim) => void;
  /** A press that did nothing: the player may be looking for the way to shoot. */
  fumble: () => void;
}

/** A press behind this line may slide the striker; one behind `RAIL_Y` always does. */
const REACH_Y = BASELINE_Y + 55;
const RAIL_Y = -HALF_TABLE + 50;
/** A press this near the striker, along the baseline, drags it from where it is. */
const GRIP = 55;

/** A drag that leaves the baseline at more than this angle is a pull from the start. */
const STEEP = 35 * DEGREE;
/** One at more than this may be a careless slide, until it has strayed this far off the line. */
const SHALLOW = 12 * DEGREE;
const STRAY = 55;

const STEPS = {
  coarse: { slide: 15, turn: 2 * DEGREE, power: 0.05 },
  fine: { slide: 1, turn: 0.1 * DEGREE, power: 0.01 },
};
const FIRST_POWER = 0.6;

function slideFrom(start: Pointer, { stance, hold, change }: Hand): Drag {
  const along = ({ onTable }: Pointer): number => toView(stance.edge, onTable).x;
  const offset = Math.abs(hold.x - along(start)) < GRIP ? hold.x - along(start) : 0;
  let x = hold.x;
  return {
    move(pointer) {
      x = snapped(stance, along(pointer) + offset);
      change({ x, sliding: true });
    },
    release: () => change({ x }),
    cancel: () => change({ x: hold.x }),
  };
}

function pullFrom(start: Pointer, hand: Hand): Drag {
  const { x } = hand.hold;
  const { inWindow: origin, boardWidth } = start;
  const window = { width: innerWidth, height: innerHeight };
  const forShooter = (aim?: Aim): Aim | undefined =>
    aim && { ...aim, bearing: wrapped(aim.bearing + hand.stance.edge * 90 * DEGREE) };
  let pull: Pull = { origin, trail: [], boardWidth, window };
  return {
    move({ inWindow, onTable }) {
      pull = extendPull(pull, inWindow);
      const cord = { from: start.onTable, to: onTable, slack: SLACK_PX * start.mmPerPx };
      hand.change({ x, aim: forShooter(currentAim(pull)), cord });
    },
    release({ inWindow, isFinger }) {
      const aim = forShooter(isFinger ? aimBeforeLift(pull, inWindow.time) : currentAim(pull));
      hand.change({ x });
      if (aim) hand.strike(x, aim);
      else if (pull.trail.length <= 1) hand.fumble();
    },
    cancel: () => hand.change({ x }),
  };
}

/** Near the baseline, a tap or a drag along it moves the striker, and any other drag pulls. */
function slideOrPullFrom(start: Pointer, hand: Hand): Drag {
  const from = toView(hand.stance.edge, start.onTable);
  const [slide, pull] = [slideFrom(start, hand), pullFrom(start, hand)];
  let chosen: Drag | undefined;
  let firstSlope: number | undefined;
  return {
    move(pointer) {
      const to = toView(hand.stance.edge, pointer.onTable);
      const [along, across] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
      if (!chosen && Math.hypot(along, across) < SLACK_PX * start.mmPerPx) return;
      const slope = Math.atan2(across, along);
      firstSlope ??= slope;
      const veersOff = Math.min(firstSlope, slope) > SHALLOW && across > STRAY;
      chosen = chosen === pull || firstSlope > STEEP || veersOff ? pull : slide;
      chosen.move(pointer);
    },
    release(pointer) {
      if (chosen) chosen.release(pointer);
      else if (Math.abs(from.x - hand.hold.x) < GRIP) hand.fumble();
      else hand.change({ x: snapped(hand.stance, from.x) });
    },
    cancel: () => chosen?.cancel(),
  };
}

function press(pointer: Pointer, hand: Hand): Drag {
  const { y } = toView(hand.stance.edge, pointer.onTable);
  if (y < REACH_Y && y > RAIL_Y) return slideOrPullFrom(pointer, hand);
  const drag = (y <= RAIL_Y ? slideFrom : pullFrom)(pointer, hand);
  drag.move(pointer);
  return drag;
}

const stepOf = (fine: boolean): typeof STEPS.fine => (fine ? STEPS.fine : STEPS.coarse);

function slidingKeys({ stance, hold: { x }, change }: Hand): Input['keys'] {
  const slide = (way: number) => (fine: boolean) =>
    change({ x: stepped(stance, x, way * stepOf(fine).slide) });
  const face = (bearing: number) => () => change({ x, aim: { bearing, power: FIRST_POWER } });
  return {
    ArrowLeft: slide(-1),
    ArrowRight: slide(1),
    ArrowUp: face(0),
    ArrowDown: face(Math.PI),
    Enter: face(0),
    ' ': face(0),
  };
}

function aimingKeys({ hold: { x }, change, strike }: Hand, aim: Aim): Input['keys'] {
  const turn = (way: number) => (fine: boolean) =>
    change({ x, aim: { ...aim, bearing: wrapped(aim.bearing + way * stepOf(fine).turn) } });
  const tighten = (way: number) => (fine: boolean) =>
    change({ x, aim: { ...aim, power: clamp(aim.power + way * stepOf(fine).power, 0, 1) } });
  return {
    ArrowLeft: turn(-1),
    ArrowRight: turn(1),
    ArrowUp: tighten(1),
    ArrowDown: tighten(-1),
    Enter: () => strike(x, aim),
    ' ': () => strike(x, aim),
    Escape: () => change({ x }),
  };
}

export function inputOf(hand: Hand): Input {
  const { aim } = hand.hold;
  return {
    press: (pointer) => press(pointer, hand),
    keys: aim ? aimingKeys(hand, aim) : slidingKeys(hand),
  };
}
