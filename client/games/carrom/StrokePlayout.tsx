import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Carrom } from '../../../games/carrom/game';
import { traceStroke } from '../../../games/carrom/physics/trace';
import type { Stroke } from '../../../games/carrom/striker';
import { Layer, Pieces } from './drawing/Layer';
import { between } from './maths';
import { progress, sceneAt, type Script } from './animation';
import { playKnocks } from './sounds';
import { aimOf, snapped, type Stance } from './shooter-view';
import { Gauge, Striker } from './drawing/Striker';

const WIND_UP_SECONDS = (Carrom.table?.windUpMs ?? 0) / 1000;
/** Sounds that a stalled or hidden page has missed by more than this are dropped. */
const LATE_SECONDS = 0.15;
/** A finger is softer than a coin. */
const FLICK_SOFTNESS = 0.4;

interface PlayingProps extends Omit<Script, 'trace'> {
  stance: Stance;
  stroke: Stroke;
  startsAt: number;
}

/** A bot slides the striker into place, then draws it back. `time` is negative. */
function WindUp({ stance, stroke, time }: { stance: Stance; stroke: Stroke; time: number }): VNode {
  const slid = progress(time, -WIND_UP_SECONDS, 0.4 * WIND_UP_SECONDS);
  const drawn = progress(time, -0.55 * WIND_UP_SECONDS, 0.45 * WIND_UP_SECONDS);
  const { bearing, power } = aimOf(stroke);
  const x = between(snapped(stance, 0), stroke.x, slid);
  return (
    <Layer>
      {drawn > 0 && <Gauge stance={stance} x={x} aim={{ bearing, power: power * drawn }} />}
      <Pieces sprites={stance.pieces} />
      <Striker stance={stance} x={x} />
    </Layer>
  );
}

/** A stroke as it plays out. Only this part of the page is redrawn each frame. */
export function Playing({ stance, stroke, startsAt, ...ending }: PlayingProps): VNode {
  const trace = useMemo(() => traceStroke(stance.pieces, stance.edge, stroke), [stance, stroke]);
  const clock = (now: number): number => (now - startsAt) / 1000;
  const [time, setTime] = useState(() => clock(performance.now()));

  useLayoutEffect(() => {
    const flick = {
      time: 0,
      against: 'piece' as const,
      speed: FLICK_SOFTNESS * Math.hypot(stroke.vx, stroke.vy),
    };
    let unheard = [flick, ...trace.impacts];
    let frame = requestAnimationFrame(function draw(frameTime) {
      const now = clock(frameTime);
      playKnocks(unheard.filter((knock) => knock.time <= now && knock.time > now - LATE_SECONDS));
      unheard = unheard.filter((knock) => knock.time > now);
      // A frame is stamped with its start, which may lie before the flick that it shows.
      setTime((shown) => Math.max(shown, now));
      frame = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(frame);
    // The start names the stroke. A server's confirmation renews the rest with equal values.
  }, [startsAt]);

  if (time < 0) return <WindUp stance={stance} stroke={stroke} time={time} />;
  return (
    <Layer>
      <Pieces sprites={sceneAt({ trace, ...ending }, time)} />
    </Layer>
  );
}
