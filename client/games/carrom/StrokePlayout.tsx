import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Carrom } from '../../../games/carrom/game';
import { POCKET_RADIUS } from '../../../games/carrom/geometry';
import { angleAt, STRIKER_ID, traceStroke } from '../../../games/carrom/physics/trace';
import type { Stroke } from '../../../games/carrom/striker';
import { easeOut, type Ripple, ripplesAt, spritesAt, type StrokeAnimation } from './animation';
import { type Angles, Layer, Pieces } from './drawing/Layer';
import { PowerGauge, Striker } from './drawing/Marks';
import { lerp } from './maths';
import { aimOf, type ShooterView, snapStriker } from './shooter-view';
import { playImpacts } from './sounds';

const WIND_UP_SECONDS = (Carrom.table?.windUpMs ?? 0) / 1000;
/** Sounds that a stalled or hidden page has missed by more than this are dropped. */
const LATE_SECONDS = 0.15;
/** The flick sounds like a collision at this share of the striker's speed. */
const FLICK_SOFTNESS = 0.4;

/** A stroke that is playing out. */
export interface MovingStroke extends Omit<StrokeAnimation, 'trace'> {
  stroke: Stroke;
  startsAt: number;
  /** How many times faster than life it plays. `startsAt` changes whenever this does. */
  speed?: number;
}

interface StrokePlayoutProps extends MovingStroke {
  shooterView: ShooterView;
  /** On a table with spin: the angles at which the pieces lie, which the stroke changes. */
  angles?: Angles;
}

/** A bot sliding the striker into place and pulling back. `time` is negative: the flick is at 0. */
function WindUp({
  shooterView,
  stroke,
  time,
  angles,
}: StrokePlayoutProps & { time: number }): VNode {
  const slid = easeOut(time, -WIND_UP_SECONDS, 0.4 * WIND_UP_SECONDS);
  const drawn = easeOut(time, -0.55 * WIND_UP_SECONDS, 0.45 * WIND_UP_SECONDS);
  const { bearing, power } = aimOf(stroke);
  const x = lerp(snapStriker(shooterView, 0), stroke.x, slid);
  return (
    <Layer>
      {drawn > 0 && (
        <PowerGauge shooterView={shooterView} x={x} aim={{ bearing, power: power * drawn }} />
      )}
      <Pieces sprites={shooterView.pieces} angles={angles} />
      <Striker shooterView={shooterView} x={x} />
    </Layer>
  );
}

function RattleRings({ x, y, spread }: Ripple): VNode {
  return (
    <g data-rattle fill="none" stroke="#b3261e" opacity={1 - spread * spread}>
      <circle cx={x} cy={-y} r={POCKET_RADIUS * lerp(1, 1.7, spread)} stroke-width="6" />
      <circle cx={x} cy={-y} r={POCKET_RADIUS * lerp(1, 2.6, spread)} stroke-width="3" />
    </g>
  );
}

/** A stroke as it plays out. Only this part of the page is redrawn each frame. */
export function StrokePlayout(props: StrokePlayoutProps): VNode {
  const { shooterView, stroke, startsAt, speed = 1 } = props;
  const { pieces, edge, physics } = shooterView;
  const trace = useMemo(() => traceStroke(pieces, edge, stroke, physics), [shooterView, stroke]);
  const clock = (now: number): number => (speed * (now - startsAt)) / 1000;
  const [time, setTime] = useState(() => clock(performance.now()));

  const [angles] = useState(() => props.angles && new Map(props.angles));

  useLayoutEffect(() => {
    const flick = {
      time: 0,
      against: 'piece' as const,
      speed: FLICK_SOFTNESS * Math.hypot(stroke.vx, stroke.vy),
    };
    for (const path of trace.paths) {
      const angle = (angles?.get(path.id) ?? 0) + angleAt(path, trace.duration);
      // The striker, and a piece that comes back, are set down straight.
      props.angles?.set(path.id, path.id === STRIKER_ID || path.drop ? 0 : angle);
    }
    let unplayed = [flick, ...trace.impacts];
    let frame = requestAnimationFrame(function draw(frameTime) {
      const now = clock(frameTime);
      playImpacts(
        unplayed.filter((impact) => impact.time <= now && impact.time > now - LATE_SECONDS),
      );
      unplayed = unplayed.filter((impact) => impact.time > now);
      // A frame's timestamp can be earlier than the time first shown, and time must not go back.
      setTime((shown) => Math.max(shown, now));
      frame = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(frame);
    // `startsAt` identifies the stroke. The server's confirmation brings equal copies of the rest.
  }, [startsAt]);

  if (time < 0) return <WindUp {...props} angles={angles} time={time} />;
  return (
    <Layer>
      {ripplesAt(trace, time).map((ripple, index) => (
        <RattleRings key={index} {...ripple} />
      ))}
      <Pieces sprites={spritesAt({ ...props, trace }, time)} angles={angles} />
    </Layer>
  );
}
