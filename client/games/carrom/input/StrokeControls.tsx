// The strip under the table on a shooter's turn, which keeps the finger off the play.

import type { ComponentChildren, CSSProperties, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { BASE_CIRCLE_X, type Colour } from '../../../../games/carrom/geometry';
import { language } from '../../../ui/language';
import { Disc } from '../drawing/Disc';
import { DEGREE, degrees, wrapAngle } from '../maths';
import { stepStriker, type StrikerAim } from '../shooter-view';
import { useTrackInput } from './listeners';
import { aimMode, type AimMode, chooseAimMode, modesUsed } from './mode';
import { FIRST_AIM, slideOnTrack, sliderDirection, type StrikerControls } from './striker';
import { describeBearing, describePlace, describePower, text } from './text';
import { MoveButton } from './turn';
import type { Drag, TrackSample } from './pointer';
import { drawPower, turnWheel, WHEEL_DEGREES_PER_PX, wheelDirection } from './set-gestures';

/** From one of the wheel's ridges to the next, as in controls.css. */
const RIDGE_PX = 9;

const MODE_ICONS: Record<AimMode, string> = {
  pull: 'M8.5 6.5a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0M12 13v8m-4-4l4 4 4-4',
  set: 'M5 12a7 7 0 1014 0 7 7 0 10-14 0M12 2v6m0 8v6M2 12h6m8 0h6',
};

interface ControlProps {
  controls: StrikerControls;
  /** Changes whenever the input must start afresh, and is absent out of turn. */
  turnKey?: string;
}

/** The same value as a keyboard or a screen reader adjusts it. */
interface Range {
  label: string;
  min: number;
  max: number;
  step: number;
  value: number;
  valueText: string;
  onInput: (value: number) => void;
}

interface SliderProps extends ControlProps {
  class: string;
  style?: CSSProperties;
  press: (pointer: TrackSample, controls: StrikerControls) => Drag<TrackSample>;
  range: Range;
  children: ComponentChildren;
}

/** A control that a pointer drags sideways, over an unseen range input for everybody else. */
function Slider({ controls, turnKey, press, range, children, ...look }: SliderProps): VNode {
  const track = useTrackInput((pointer) => press(pointer, controls), turnKey);
  const { label, valueText, onInput, ...numbers } = range;
  // It waits for a drag to end, since each new value is laid out and read aloud.
  const input = useMemo(
    () => (
      <input
        type="range"
        aria-label={label}
        aria-valuetext={valueText}
        {...numbers}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
    ),
    [controls.striker.held ?? range],
  );
  return (
    <div ref={track} class={`carrom-slider ${look.class}`} style={look.style}>
      {input}
      <div aria-hidden="true">{children}</div>
    </div>
  );
}

/** Shows the way of aiming that it switches to. */
function ModeSwitch(): VNode {
  const other = aimMode() === 'pull' ? 'set' : 'pull';
  const label = text().switchTo[other];
  return (
    <button
      type="button"
      class="button carrom-mode"
      aria-label={label}
      title={label}
      onClick={() => chooseAimMode(other)}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={MODE_ICONS[other]} />
      </svg>
      {text().modes[other]}
    </button>
  );
}

function StrikerSlider({ colour, ...props }: ControlProps & { colour?: Colour }): VNode {
  const { shooterView, striker, onChange } = props.controls;
  const direction = sliderDirection(shooterView);
  const value = Math.round(direction * striker.x);
  const end = Math.ceil(BASE_CIRCLE_X);
  return (
    <Slider
      {...props}
      class="carrom-place"
      style={{ '--share': 0.5 + (direction * striker.x) / (2 * BASE_CIRCLE_X) }}
      press={slideOnTrack}
      range={{
        label: text().striker,
        min: -end,
        max: end,
        step: 1,
        value,
        valueText: describePlace(value),
        onInput: (wanted) =>
          onChange({
            ...striker,
            x: stepStriker(shooterView, striker.x, direction * (wanted - value)),
          }),
      }}
    >
      <svg class="carrom-handle" viewBox="-40 -40 80 80">
        <path d="M-25-7l-7 7 7 7M25-7l7 7-7 7" />
        <Disc kind={colour ?? 'striker'} x={0} y={0} />
      </svg>
    </Slider>
  );
}

function Wheel(props: ControlProps): VNode {
  const { shooterView, striker, onChange } = props.controls;
  const { x, aim = FIRST_AIM } = striker;
  const bearing = degrees(aim.bearing);
  const direction = sliderDirection(shooterView);
  const turnedPx = (wheelDirection(shooterView, aim) * bearing) / WHEEL_DEGREES_PER_PX;
  return (
    <Slider
      {...props}
      class="carrom-wheel"
      press={turnWheel}
      range={{
        label: text().fineAim,
        min: -180,
        max: 180,
        step: 0.1,
        value: direction * bearing,
        valueText: describeBearing({ ...aim, bearing: direction * aim.bearing }),
        onInput: (wanted) =>
          onChange({ x, aim: { ...aim, bearing: wrapAngle(direction * wanted * DEGREE) } }),
      }}
    >
      <i style={{ translate: `${turnedPx % RIDGE_PX}px` }} />
      <span>{text().fineAim}</span>
    </Slider>
  );
}

function PowerSlider(props: ControlProps): VNode {
  const { striker, onChange } = props.controls;
  const { x, aim = FIRST_AIM } = striker;
  const drawing = striker.held === 'power';
  const percent = Math.round(100 * aim.power);
  return (
    <Slider
      {...props}
      class="carrom-power"
      style={{ '--share': drawing ? aim.power : 0, '--set': aim.power }}
      press={drawPower}
      range={{
        label: text().power,
        min: 0,
        max: 100,
        step: 1,
        value: percent,
        valueText: describePower(aim),
        onInput: (wanted) => onChange({ x, aim: { ...aim, power: wanted / 100 } }),
      }}
    >
      {drawing ? (
        <output>
          <b>{percent}%</b> {text().backToCancel}
        </output>
      ) : (
        <span>{text().slideToShoot}</span>
      )}
      <svg class="carrom-handle" viewBox="-40 -40 80 80">
        <path d="M-13-12l12 12-12 12M3-12l12 12-12 12" />
      </svg>
    </Slider>
  );
}

/** The bearing in figures, which shows a turn of the wheel too small to see on the table. */
function Readout({ aim }: { aim?: StrikerAim }): VNode {
  // Not `toLocaleString`, whose first call holds up a slow phone for several frames.
  const figures = aim && Math.abs(degrees(aim.bearing)).toFixed(1);
  return (
    <span class="carrom-readout" aria-hidden="true">
      <span>{figures && `${language.value === 'it' ? figures.replace('.', ',') : figures}°`}</span>
    </span>
  );
}

interface StrokeControlsProps extends ControlProps {
  board: HTMLElement | null;
  colour?: Colour;
  /** Plays the hint, if there is one. */
  onHint?: () => void;
  /** Whether the turn began with a stroke already set, which a button then plays. */
  hasKept: boolean;
}

export function StrokeControls(props: StrokeControlsProps): VNode {
  const { board, controls, turnKey, colour, onHint, hasKept } = props;
  const { x, aim, held } = controls.striker;
  const shoot = (): void => controls.onStrike(x, aim ?? FIRST_AIM);
  const offersKept = hasKept && aim !== undefined;
  // A pull starts afresh, so an aim that was kept, hinted or keyed in needs the sliders too.
  const hasSliders = aimMode() === 'set' || (aim !== undefined && held !== 'pull');

  function besideStriker(): VNode {
    if (onHint) {
      return (
        <MoveButton board={board} class="carrom-play-hint" onPress={onHint}>
          {text().playHint}
        </MoveButton>
      );
    }
    if (!offersKept) return <Readout aim={aim} />;
    return (
      <MoveButton board={board} class="carrom-play-kept" onPress={shoot}>
        {text().shoot}
        <Readout aim={aim} />
      </MoveButton>
    );
  }

  return (
    <>
      <div class="carrom-row">
        <ModeSwitch />
        <StrikerSlider controls={controls} turnKey={turnKey} colour={colour} />
        {besideStriker()}
      </div>
      {hasSliders ? (
        <div class="carrom-row">
          <Wheel controls={controls} turnKey={turnKey} />
          <PowerSlider controls={controls} turnKey={turnKey} />
          {!offersKept && (
            <MoveButton board={board} class="carrom-shoot" onPress={shoot}>
              {text().shoot}
            </MoveButton>
          )}
          {!aim && !modesUsed.value.includes('set') && (
            <p class="carrom-prompt carrom-advice">
              <strong>{text().tap}</strong> <span>{text().thenSlide}</span>
            </p>
          )}
        </div>
      ) : (
        <p class="carrom-prompt">
          <strong>{text().pull}</strong> <span>{text().pullAnywhere}</span>
        </p>
      )}
    </>
  );
}
