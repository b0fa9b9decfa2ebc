// The striker while a stroke is prepared, and what every gesture is given in order to change it.

import type { Point } from '../../../../games/carrom/geometry';
import type { ShooterView, StrikerAim, StrikerPose } from '../shooter-view';

/** One `pull` gives both aim and power. With `set` the aim stays, and a slider gives the power. */
export const AIM_MODES = ['pull', 'set'] as const;
export type AimMode = (typeof AIM_MODES)[number];

export interface StrikerState extends StrikerPose {
  /** What a pointer is holding, if anything. */
  held?: 'striker' | 'pull' | 'aim' | 'power';
  /** The pull under way, in millimetres on the board. */
  pullLine?: { from: Point; to: Point; deadZone: number };
}

/** What the gestures read, and the callbacks through which they act. */
export interface StrikerControls {
  shooterView: ShooterView;
  striker: StrikerState;
  onChange: (striker: StrikerState) => void;
  onStrike: (x: number, aim: StrikerAim) => void;
}

/** The aim that a player starts from. Its power takes a coin to any pocket. */
export const FIRST_AIM: StrikerAim = { bearing: 0, power: 0.6 };

/** A press this near the striker, in millimetres, drags it from where it is. */
export const GRAB_DISTANCE = 55;
