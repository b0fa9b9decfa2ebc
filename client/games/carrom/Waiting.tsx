// What another player is doing with the striker or a returning coin. Only a few frames of that
// arrive, so the drawing glides from each to the next.

import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Colour, Point } from '../../../games/carrom/geometry';
import { type Edge, toView } from '../../../games/carrom/seats';
import type { CarromState } from '../../../games/carrom/state';
import type { Intent } from '../contract';
import { Disc } from './drawing/Disc';
import { Layer } from './drawing/Layer';
import { AimLine, PowerGauge, Striker } from './drawing/Marks';
import { poseOfIntent, spotOfIntent } from './input/intent';
import { lerp, wrapAngle } from './maths';
import type { ShooterView, StrikerPose } from './shooter-view';

const GLIDE_MS = 400;

/** A value that moves to each new `target`. It must be plain data. */
function useGlide<Value>(
  target: Value,
  between: (from: Value, to: Value, share: number) => Value,
): Value {
  const [shown, setShown] = useState(target);
  useLayoutEffect(() => {
    if (shown === target) return undefined;
    const began = performance.now();
    let frame = requestAnimationFrame(function glide() {
      const left = Math.max(0, 1 - (performance.now() - began) / GLIDE_MS);
      setShown(between(shown, target, 1 - left * left));
      if (left > 0) frame = requestAnimationFrame(glide);
    });
    return () => cancelAnimationFrame(frame);
  }, [JSON.stringify(target)]);
  return shown;
}

/** An aim turns the short way round, and a new one grows from no power. */
function poseBetween(from: StrikerPose, to: StrikerPose, share: number): StrikerPose {
  const x = lerp(from.x, to.x, share);
  if (!to.aim) return { x };
  const { bearing, power } = from.aim ?? { ...to.aim, power: 0 };
  return {
    x,
    aim: {
      bearing: bearing + share * wrapAngle(to.aim.bearing - bearing),
      power: lerp(power, to.aim.power, share),
    },
  };
}

function pointBetween(from: Point, to: Point, share: number): Point {
  return { x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) };
}

interface WaitingProps {
  G: CarromState;
  bottom: Edge;
  shooterView: ShooterView;
  /** Absent until the player has touched their piece. */
  intent?: Intent;
}

function WaitingStriker({ shooterView, intent }: WaitingProps): VNode {
  const { x, aim } = useGlide(poseOfIntent(shooterView, intent ?? []), poseBetween);
  return (
    <g opacity={intent ? 1 : 0.55}>
      {aim && <AimLine shooterView={shooterView} x={x} aim={aim} />}
      {aim && <PowerGauge shooterView={shooterView} x={x} aim={aim} />}
      <Striker shooterView={shooterView} x={x} />
    </g>
  );
}

function WaitingCoin({ kind, spot }: { kind: Colour; spot: Point }): VNode {
  return <Disc kind={kind} {...useGlide(spot, pointBetween)} opacity={0.6} />;
}

export function Waiting(props: WaitingProps): VNode {
  const { G, bottom, shooterView, intent } = props;
  const kind = G.placings.at(0)?.kind;
  return (
    <Layer>
      {!kind && <WaitingStriker key={shooterView.edge} {...props} />}
      {kind && intent && <WaitingCoin kind={kind} spot={toView(bottom, spotOfIntent(intent))} />}
    </Layer>
  );
}
