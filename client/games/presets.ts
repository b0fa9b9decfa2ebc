/** What follows from a game's presets and its stronger seat. */
import type { PlayerID } from 'boardgame.io';
import { changedOptions, type Preset } from '../../protocol/presets';
import type { GameCard, Setup } from './contract';

/** The usual length of a match: that of the last preset whose choices it shares, if the game says. */
export function minutesOf(card: GameCard, setup: Setup): number | undefined {
  const isShared = (preset: Preset): boolean =>
    Object.entries(changedOptions(card.options(), preset.setup)).every(
      ([field, value]) => setup[field] === value,
    );
  return card.presets?.().findLast(isShared)?.minutes ?? card.minutes;
}

export function strongerSeatOf(card: GameCard, setupData: unknown): PlayerID | undefined {
  const defaults = card.options().map(({ field, choices }) => [field, choices[0].value]);
  return card.strongerSeat?.({ ...Object.fromEntries(defaults), ...Object(setupData) });
}
