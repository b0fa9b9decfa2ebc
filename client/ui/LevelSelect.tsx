import type { VNode } from 'preact';
import { RUNGS } from '../../games/strategy';
import { text } from './text';

/** What a game says of its bot. Every `GameCard` is one. */
export interface BotLevels {
  botLevels?: readonly number[];
}

/** A level's rung of the ladder, from 1. It is 0 between rungs, and in a game with only whole levels. */
export function rungOf({ botLevels = RUNGS }: BotLevels, level: number): number {
  return botLevels.includes(RUNGS[1]) ? RUNGS.indexOf(level) + 1 : 0;
}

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
          {rungOf(card, level) ? text().rung(rungOf(card, level)) : text().level(level)}
        </option>
      ))}
    </select>
  );
}
