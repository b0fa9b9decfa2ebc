import type { ComponentChildren, CSSProperties, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useTrackInput } from './listeners';
import type { Drag, TrackSample } from './pointer';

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

interface SliderProps {
  class: string;
  style: CSSProperties;
  press: (pointer: TrackSample) => Drag<TrackSample>;
  range: Range;
  children: ComponentChildren;
}

/** A control that a pointer drags sideways, over an unseen range input for everybody else. */
export function Slider({ press, range, children, ...look }: SliderProps): VNode {
  const [track, setTrack] = useState<HTMLElement | null>(null);
  useTrackInput(track, press);
  const { label, valueText, onInput, ...numbers } = range;
  return (
    <div ref={setTrack} class={`carrom-slider ${look.class}`} style={look.style}>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={valueText}
        {...numbers}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      <div aria-hidden="true">{children}</div>
    </div>
  );
}
