// The quick pull: one drag on the table gives aim and power, and letting go shoots.

import { BASELINE_Y, HALF_SURFACE, STRIKER_RADIUS } from '../../../../games/carrom/geometry';
import { toView } from '../../../../games/carrom/seats';
import { DEGREE, wrapAngle } from '../maths';
import { snapStriker, type StrikerAim } from '../shooter-view';
import type { Drag, PointerSample } from './pointer';
import { aimBeforeLift, currentAim, DEAD_ZONE_PX, extendPull, type Pull } from './pull';
import { slideOnTable } from './slide';
import type { StrikerControls } from './striker-state';

/** A press behind this line may slide the striker; one behind `RAIL_Y` always does. */
const REACH_Y = BASELINE_Y + 55;
const RAIL_Y = -HALF_SURFACE + 50;

/** A drag that leaves the baseline at more than this angle is a pull from the start. */
const STEEP = 35 * DEGREE;
/** A drag steeper than this slides until it is `MOST_DRIFT` mm off the line, and then pulls. */
const SHALLOW = 12 * DEGREE;
const MOST_DRIFT = 55;

function pullFrom(start: PointerSample, controls: StrikerControls): Drag {
  const { striker } = controls;
  const { x } = striker;
  const { inWindow: origin, boardWidth, window } = start;
  const forShooter = (aim?: StrikerAim): StrikerAim | undefined =>
    aim && { ...aim, bearing: wrapAngle(aim.bearing + controls.shooterView.edge * 90 * DEGREE) };
  let pull: Pull = { origin, trail: [], boardWidth, window };
  return {
    move({ inWindow, onBoard }) {
      pull = extendPull(pull, inWindow);
      const pullLine = { from: start.onBoard, to: onBoard, deadZone: DEAD_ZONE_PX * start.mmPerPx };
      controls.onChange({ x, aim: forShooter(currentAim(pull)), pullLine, held: 'pull' });
    },
    release({ inWindow, isFinger }) {
      const aim = forShooter(isFinger ? aimBeforeLift(pull, inWindow.time) : currentAim(pull));
      controls.onChange(striker);
      if (aim) controls.onStrike(x, aim);
    },
    cancel: () => controls.onChange(striker),
  };
}

/** Near the baseline, a tap or a drag along it moves the striker, and any other drag pulls. */
function slideOrPullFrom(start: PointerSample, controls: StrikerControls): Drag {
  const from = toView(controls.shooterView.edge, start.onBoard);
  const [slide, pull] = [slideOnTable(start, controls), pullFrom(start, controls)];
  let chosen: Drag | undefined;
  let firstSlope: number | undefined;
  return {
    move(pointer) {
      const to = toView(controls.shooterView.edge, pointer.onBoard);
      const [along, across] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
      if (!chosen && Math.hypot(along, across) < DEAD_ZONE_PX * start.mmPerPx) return;
      const slope = Math.atan2(across, along);
      firstSlope ??= slope;
      const veersOff = Math.min(firstSlope, slope) > SHALLOW && across > MOST_DRIFT;
      chosen = chosen === pull || firstSlope > STEEP || veersOff ? pull : slide;
      chosen.move(pointer);
    },
    release(pointer) {
      if (chosen) chosen.release(pointer);
      else if (Math.abs(from.x - controls.striker.x) > STRIKER_RADIUS) {
        controls.onChange({ ...controls.striker, x: snapStriker(controls.shooterView, from.x) });
      }
    },
    cancel: () => chosen?.cancel(),
  };
}

export function pressToPull(pointer: PointerSample, controls: StrikerControls): Drag {
  const { y } = toView(controls.shooterView.edge, pointer.onBoard);
  if (y < REACH_Y && y > RAIL_Y) return slideOrPullFrom(pointer, controls);
  const drag = (y <= RAIL_Y ? slideOnTable : pullFrom)(pointer, controls);
  drag.move(pointer);
  return drag;
}
