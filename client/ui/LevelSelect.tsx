import type { VNode } from 'preact';
import { text } from './text';

interface LevelSelectProps {
  levels: readonly number[];
  value: number;
  onChange: (level: number) => void;
}

export function LevelSelect({ levels, value, onChange }: LevelSelectProps): VNode {
  return (
    <select
      class="input"
      aria-label={text().botLevel}
      value={value}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    >
      {levels.map((level) => (
        <option key={level} value={level}>
          {text().level(level)}
        </option>
      ))}
    </select>
  );
}
