import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Carrom } from '../../../games/carrom/game';
import { type Physics, type Piece, POCKET_RADIUS } from '../../../games/carrom/geometry';
import { playStroke } from '../../../games/carrom/physics/play-stroke';
import {
  angleAt,
  STRIKER_ID,
  type StrokeTrace,
  traceStroke,
} from '../../../games/carrom/physics/trace';
import { rack } from '../../../games/carrom/rack';
import { MAX_SPEED, type Stroke } from '../../../games/carrom/striker';
import { easeOut, type Ripple, ripplesAt, spritesAt, type StrokeAnimation } from './animation';
import { Disc, type Sprite } from './drawing/Disc';
import { Layer } from './drawing/Layer';
import { PowerGauge, Striker } from './drawing/Marks';
import { lerp } from './maths';
import { aimOf, type ShooterView, snapStriker } from './shooter-view';
import { playImpacts } from './sounds';

const WIND_UP_SECONDS = (Carrom.table?.windUpMs ?? 0) / 1000;
/** Sounds that a stalled or hidden page has missed by more than this are dropped. */
const LATE_SECONDS = 0.15;
/** The flick sounds like a collision at this share of the striker's speed. */
const FLICK_SOFTNESS = 0.4;
const REHEARSAL_GAP_MS = 50;

/** A stroke that is playing out. */
export interface MovingStroke extends Omit<StrokeAnimation, 'trace'> {
  stroke: Stroke;
  startsAt: number;
  /** How many times faster than life it plays. `startsAt` changes whenever this does. */
  speed?: number;
}

/** The pieces at one moment, with what is drawn under and over them. */
interface Picture {
  under?: ComponentChildren;
  sprites: Sprite[];
  over?: VNode;
}

function RattleRings({ x, y, spread }: Ripple): VNode {
  return (
    <g data-rattle fill="none" stroke="#b3261e" opacity={1 - spread * spread}>
      <circle cx={x} cy={-y} r={POCKET_RADIUS * lerp(1, 1.7, spread)} stroke-width="6" />
      <circle cx={x} cy={-y} r={POCKET_RADIUS * lerp(1, 2.6, spread)} stroke-width="3" />
    </g>
  );
}

/** A bot sliding the striker into place and pulling back. `time` is negative: the flick is at 0. */
function windUpAt(shooterView: ShooterView, stroke: Stroke, time: number): Picture {
  const slid = easeOut(time, -WIND_UP_SECONDS, 0.4 * WIND_UP_SECONDS);
  const drawn = easeOut(time, -0.55 * WIND_UP_SECONDS, 0.45 * WIND_UP_SECONDS);
  const { bearing, power } = aimOf(stroke);
  const x = lerp(snapStriker(shooterView, 0), stroke.x, slid);
  return {
    under: drawn > 0 && (
      <PowerGauge shooterView={shooterView} x={x} aim={{ bearing, power: power * drawn }} />
    ),
    sprites: shooterView.pieces,
    over: <Striker shooterView={shooterView} x={x} />,
  };
}

/** The seconds since the flick, anew in each frame. It sounds the impacts as they pass. */
function useStrokeTime(moving?: MovingStroke, trace?: StrokeTrace): number {
  const { startsAt = 0, speed = 1 } = moving ?? {};
  const clock = (now: number): number => (speed * (now - startsAt)) / 1000;
  const firstShownAt = useMemo(() => performance.now(), [startsAt]);
  const [frameTime, setFrameTime] = useState(0);
  useLayoutEffect(() => {
    if (!moving || !trace) return undefined;
    const flick = FLICK_SOFTNESS * Math.hypot(moving.stroke.vx, moving.stroke.vy);
    let unplayed = [{ time: 0, against: 'piece' as const, speed: flick }, ...trace.impacts];
    let frame = requestAnimationFrame(function draw(now) {
      const time = clock(now);
      playImpacts(unplayed.filter((each) => each.time <= time && each.time > time - LATE_SECONDS));
      unplayed = unplayed.filter((each) => each.time > time);
      setFrameTime(now);
      frame = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(frame);
    // `startsAt` identifies the stroke. The server's confirmation brings equal copies of the rest.
  }, [startsAt]);
  // A frame's timestamp can be earlier than the time first shown, and time must not go back.
  return clock(Math.max(firstShownAt, frameTime));
}

/**
 * The angles at which the pieces lie, by id, before the stroke that is moving. No rule depends on
 * them, so they are not in the state.
 */
function useAngles(pieces: Piece[], trace?: StrokeTrace): Map<Sprite['id'], number> {
  const [atRest] = useState(() => new Map<Sprite['id'], number>());
  return useMemo(() => {
    const before = new Map(atRest);
    trace?.paths.forEach((path) => {
      const angle = (before.get(path.id) ?? 0) + angleAt(path, trace.duration);
      // The striker, and a piece that comes back, are set down straight.
      atRest.set(path.id, path.id === STRIKER_ID || path.drop ? 0 : angle);
    });
    return before;
  }, [pieces, trace === undefined]);
}

let rehearsalsLeft = 12;

/**
 * The physics is several times slower until the browser has compiled it well. So a page plays a few
 * breaks unseen, each in a task of its own, before the first real one.
 */
function rehearse(physics: Physics): void {
  if (rehearsalsLeft-- <= 0) return;
  setTimeout(() => {
    const play = rehearsalsLeft % 2 ? traceStroke : playStroke;
    play(rack(0), 0, { x: 4 * rehearsalsLeft, vx: 0, vy: MAX_SPEED }, physics);
    rehearse(physics);
  }, REHEARSAL_GAP_MS);
}

interface PiecesProps {
  shooterView: ShooterView;
  moving?: MovingStroke;
}

/**
 * The pieces, at rest or as a stroke plays out. One drawing serves both, since making it anew holds
 * up a slow phone. During a stroke only this part of the page is rendered in each frame.
 */
export function Pieces({ shooterView, moving }: PiecesProps): VNode {
  const { pieces, edge, physics } = shooterView;
  const trace = useMemo(
    () => moving && traceStroke(pieces, edge, moving.stroke, physics),
    [shooterView, moving?.stroke],
  );
  const time = useStrokeTime(moving, trace);
  const angles = useAngles(pieces, trace);
  useEffect(() => rehearse(physics), []);

  function picture(): Picture {
    if (!moving || !trace) return { sprites: pieces };
    if (time < 0) return windUpAt(shooterView, moving.stroke, time);
    return {
      under: ripplesAt(trace, time).map((ripple, index) => <RattleRings key={index} {...ripple} />),
      sprites: spritesAt({ ...moving, trace }, time),
    };
  }
  const { under, sprites, over } = picture();
  const angleOf = ({ id, angle = 0 }: Sprite): number => (angles.get(id) ?? 0) + angle;
  return (
    <Layer>
      {under}
      <g class="carrom-pieces">
        {sprites.map((sprite) => (
          <Disc key={sprite.id} {...sprite} angle={physics.spin ? angleOf(sprite) : undefined} />
        ))}
      </g>
      {over}
    </Layer>
  );
}
