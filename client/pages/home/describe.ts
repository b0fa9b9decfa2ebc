import type { OpenTable, TimeControl } from '../../../protocol/table';
import type { GameCard, Setup } from '../../games/contract';
import { text } from './text';

export function describeClock(clock: TimeControl): string {
  const { seconds } = clock;
  if (clock.kind === 'bank') return text().bank(Math.round(seconds / 6) / 10, clock.increment);
  if (seconds % 3600 === 0) return text().perMove(`${seconds / 3600} h`);
  return text().perMove(seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`);
}

/** Whatever sets a match apart from the game's usual one, in a few words each. */
export function describeMatch(
  card: GameCard,
  { numPlayers, setupData, clock }: Pick<OpenTable, 'numPlayers' | 'setupData' | 'clock'>,
): string[] {
  const setup = (setupData ?? {}) as Setup;
  const options = card.options().flatMap(({ field, label, choices }) => {
    const choice = choices.slice(1).find(({ value }) => value === setup[field]);
    return choice ? `${label}: ${choice.label}` : [];
  });
  return [
    ...(numPlayers === card.playerCounts[0] ? [] : [text().playerCount(numPlayers)]),
    ...options,
    ...(clock ? [describeClock(clock)] : []),
  ];
}
