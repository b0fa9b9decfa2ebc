import { translated } from '../ui/language';

export const text = translated(
  {
    help: 'Each step’s bot is a little stronger. A step shows your wins and losses there.',
    unplayed: 'not played yet',
    won: (count: number) => `${count} won`,
    lost: (count: number) => `${count} lost`,
    drawn: (count: number) => `${count} drawn`,
  },
  {
    help: 'A ogni gradino il bot è un po’ più forte. Su ciascuno trovi le tue vittorie e sconfitte.',
    unplayed: 'non ancora giocato',
    won: (count) => `${count} ${count === 1 ? 'vinta' : 'vinte'}`,
    lost: (count) => `${count} ${count === 1 ? 'persa' : 'perse'}`,
    drawn: (count) => `${count} ${count === 1 ? 'patta' : 'patte'}`,
  },
);
