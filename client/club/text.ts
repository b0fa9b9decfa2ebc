import { language, translated } from '../ui/language';

export const text = translated(
  {
    bot: 'Bot',
    defaultName: 'Games night',
    back: 'Back to the club',
    toYourMatch: 'To your match',
    challenged: 'You are challenged',
    notHereYet: (name: string) => `${name} is not here yet.`,
    mayForfeit: (name: string, time: string) => `${name} has ${time} to come, or forfeits.`,
    round: (round: number) => `Round ${round}`,
    roundWaits: (round: number) =>
      `Round ${round} is waiting for you. If you stay away, you forfeit.`,
    matchWaits: 'Another match is waiting for you.',
    stopped: 'The organiser, or a new round, has stopped this match.',
    entered: 'The organiser’s result',
    wins: (name: string) => `${name} wins`,
    hasLeft: (name: string) => `${name} is no longer in the club.`,
    didNotCome: (name: string) => `${name} did not come in time.`,
    hasUntil: (name: string, when: string) => `${name} is not here. The round closes ${when}.`,
  },
  {
    bot: 'Bot',
    defaultName: 'Serata di giochi',
    back: 'Torna al circolo',
    toYourMatch: 'Alla tua partita',
    challenged: 'Hai una sfida',
    notHereYet: (name) => `${name} non è ancora qui.`,
    mayForfeit: (name, time) => `${name} ha ${time} per arrivare, o perde a tavolino.`,
    round: (round) => `Turno ${round}`,
    roundWaits: (round) => `Il turno ${round} ti aspetta. Se non ci vai, perdi a tavolino.`,
    matchWaits: 'Un’altra partita ti aspetta.',
    stopped: 'Chi organizza, o un nuovo turno, ha fermato questa partita.',
    entered: 'Risultato inserito',
    wins: (name) => `Vince ${name}`,
    hasLeft: (name) => `${name} non è più nel circolo.`,
    didNotCome: (name) => `${name} non ha raggiunto il tavolo in tempo.`,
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

/** As 1:05. */
export function countdownOf(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`;
}
