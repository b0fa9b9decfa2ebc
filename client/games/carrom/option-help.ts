import { translated } from '../../ui/language';

export const help = translated(
  {
    pockets: 'A coin that is hit too hard rattles out of a real pocket.',
    handicap: 'The weaker side plays with fewer than nine coins, also when colours change.',
    rules: 'In the points game each plays alone, and any coin scores.',
    spin: 'Rims grip, as real ones do: a cut coin is thrown a few degrees, and pieces turn.',
  },
  {
    pockets: 'Una pedina troppo veloce rimbalza fuori da una buca reale.',
    handicap: 'Chi è più debole gioca con meno di nove pedine, anche quando cambia colore.',
    rules: 'A punti ognuno gioca per sé, e ogni pedina conta.',
    spin: 'I bordi fanno attrito: una pedina tagliata devia di qualche grado, e i pezzi ruotano.',
  },
);
