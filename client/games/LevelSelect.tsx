import type { VNode } from 'preact';
import { type BotLevels, rungOf } from './levels';
import { text } from '../ui/text';

interface LevelSelectProps {
  card: BotLevels;
  levels: readonly number[];
  value: number;
  onChange: (level: number) => void;
}

export function LevelSelect({ card, levels, value, onChange }: LevelSelectProps): VNode {
  return (
    <label class="row">
      <strong class="grow">{text().botLevel}</strong>
      <select
        class="input"
        value={value}
        onChange={(event) => onChange(Number(event.currentTarget.value))}
      >
        {levels.map((level) => (
          <option key={level} value={level}>
            {rungOf(card, level) ? text().rung(rungOf(card, level)) : text().level(level)}
          </option>
        ))}
      </select>
    </label>
  );
}
