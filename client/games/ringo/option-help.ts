import { translated } from '../../ui/language';

export const help = translated(
  {
    legs: 'Attacking is easier, so a fair match has two legs and swaps the sides.',
    attackers: 'In ordinary play 7 usually win, 6 make a close game, and 5 or 4 usually lose.',
    rings: 'Some boards have six, which makes the way to the castle longer.',
    neutralLimit:
      'An attacker may not enter it if it would then hold more attackers than there are defenders.',
    neutralLeap: 'An enemy in it may be jumped, but is not captured.',
  },
  {
    legs: 'Attaccare è più facile: la sfida alla pari ha due manche, a ruoli invertiti.',
    attackers: 'Di solito in 7 vincono, in 6 la partita è aperta, in 5 o 4 perdono.',
    rings: 'Alcuni tavolieri ne hanno sei, e la strada per il castello si allunga.',
    neutralLimit:
      'Un attaccante può entrarci solo se così gli attaccanti al suo interno non superano i difensori in gioco.',
    neutralLeap: 'Un avversario al suo interno si può saltare, ma senza catturarlo.',
  },
);
