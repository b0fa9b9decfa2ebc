import { language, translated } from '../ui/language';

export const text = translated(
  {
    bot: 'Bot',
    defaultName: 'Games night',
    back: 'Back to the club',
    toYourMatch: 'To your match',
    challenged: 'You are challenged',
    notHereYet: (name: string) => `${name} is not here yet.`,
    mayForfeit: (name: string, minutes: number) =>
      `${name} has ${minutes} min to come, or forfeits.`,
    hasUntil: (name: string, when: string) => `${name} is not here. The round closes ${when}.`,
  },
  {
    bot: 'Bot',
    defaultName: 'Serata di giochi',
    back: 'Torna al circolo',
    toYourMatch: 'Alla tua partita',
    challenged: 'Hai una sfida',
    notHereYet: (name) => `${name} non è ancora qui.`,
    mayForfeit: (name, minutes) => `${name} ha ${minutes} min per arrivare, o perde a tavolino.`,
    hasUntil: (name, when) => `${name} non è qui. Il turno chiude ${when}.`,
  },
);

export function whenOf(time: number): string {
  const parts = { weekday: 'short', day: 'numeric', month: 'short' } as const;
  return new Date(time).toLocaleString(language.value, {
    ...parts,
    hour: 'numeric',
    minute: 'numeric',
  });
}
