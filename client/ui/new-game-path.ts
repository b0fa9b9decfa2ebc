import type { Preferences } from '../storage/preferences';

/** The address that starts a local game with these preferences. */
export function newGamePath(
  card: { name: string; playerCounts: number[] },
  mode: 'bot' | 'device',
  { setup, players, seat, company, level }: Preferences,
): string {
  const query = new URLSearchParams({ mode });
  if (players !== card.playerCounts[0]) query.set('players', `${players}`);
  if (mode === 'bot') {
    query.set('level', `${level}`);
    query.set('seat', [seat, ...company].join());
  }
  for (const [field, value] of Object.entries(setup)) query.set(field, String(value));
  return `/play/${card.name}?${query}`;
}
