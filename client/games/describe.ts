/** A match's options in a few words, for the home page and for an invitation. */
import { setupKey } from '../../protocol/presets';
import type { OpenTable, Terms, TimeControl } from '../../protocol/table';
import { translated } from '../ui/language';
import type { GameCard, Setup } from './contract';
import { findCard } from './index';

const text = translated(
  {
    playerCount: (count: number) => `${count} player${count > 1 ? 's' : ''}`,
    bank: (minutes: number, increment: number) => `${minutes} min + ${increment} s`,
    perMove: (time: string) => `${time} a move`,
    days: (count: number): string => (count === 1 ? '1 day' : `${count} days`),
  },
  {
    playerCount: (count) => `${count} giocator${count > 1 ? 'i' : 'e'}`,
    bank: (minutes, increment) => `${minutes} min + ${increment} s`,
    perMove: (time) => `${time} a mossa`,
    days: (count) => (count === 1 ? '1 giorno' : `${count} giorni`),
  },
);

export function describeClock(clock: TimeControl): string {
  const { seconds } = clock;
  if (clock.kind === 'bank') return text().bank(Math.round(seconds / 6) / 10, clock.increment);
  if (seconds % 86_400 === 0) return text().perMove(text().days(seconds / 86_400));
  if (seconds % 3600 === 0) return text().perMove(`${seconds / 3600} h`);
  return text().perMove(seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`);
}

/** Each option that differs from the game's default, or the preset that has just those. */
export function describeMatch(
  card: GameCard,
  { numPlayers, setupData, clock }: Pick<OpenTable, 'numPlayers' | 'setupData' | 'clock'>,
): string[] {
  const setup = (setupData ?? {}) as Setup;
  const options = card.options().flatMap(({ field, label, choices }) => {
    const choice = choices.slice(1).find(({ value }) => value === setup[field]);
    return choice ? `${label}: ${choice.label}` : [];
  });
  const key = setupKey(card.options(), setup);
  const preset = card.presets?.().find((each) => setupKey(card.options(), each.setup) === key);
  return [
    ...(numPlayers === card.playerCounts[0] ? [] : [text().playerCount(numPlayers)]),
    ...(preset && options.length > 0 ? [preset.label] : options),
    ...(clock ? [describeClock(clock)] : []),
  ];
}

/** A site may have dropped a game that a club still names. */
export function titleOf(gameName: string): string {
  return findCard(gameName)?.title ?? gameName;
}

export function describeTerms(terms: Terms): string {
  const card = findCard(terms.gameName);
  return [titleOf(terms.gameName), ...(card ? describeMatch(card, terms) : [])].join(' · ');
}
