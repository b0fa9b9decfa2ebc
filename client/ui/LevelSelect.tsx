import type { VNode } from 'preact';
import { stepOf, type BotLevels } from './steps';
import { text } from './text';

interface LevelSelectProps {
  card: BotLevels;
  levels: readonly number[];
  value: number;
  onChange: (level: number) => void;
}

export function LevelSelect({ card, levels, value, onChange }: LevelSelectProps): VNode {
  return (
    <select
      class="input"
      aria-label={text().botLevel}
      value={value}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    >
      {levels.map((level) => (
        <option key={level} value={level}>
          {stepOf(card, level) ? text().step(stepOf(card, level)) : text().level(level)}
        </option>
      ))}
    </select>
  );
}
