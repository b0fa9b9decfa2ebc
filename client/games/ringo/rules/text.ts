import { translated } from '../../../ui/language';
import type { Topic } from './exercises';

interface LessonText {
  title: string;
  rule: string[];
  task: string;
  /** After a legal move that is not the one asked for. */
  miss: string;
  solved: string;
}

export const lessonText = translated<Record<Topic, LessonText>>(
  {
    steps: {
      title: 'Moving',
      rule: [
        'Seven attackers, red with a star, try to get two of their number into the castle. Four defenders, white with a tower, guard it. The attackers start. Each turn, you must move one piece.',
        'A piece steps to the next empty cell: inward, or sideways along its ring. Only defenders may also step outward.',
      ],
      task: 'Move an attacker towards the castle: tap it and then a cell, or drag it.',
      miss: 'That is a legal step, but sideways. Try one towards the castle.',
      solved: 'The siege has begun. That attacker can never go back out.',
    },
    capture: {
      title: 'Capturing',
      rule: [
        'Jump over an enemy next to you onto the empty cell straight behind, and it leaves the board. You may jump in any direction in which you may step, along a ring too.',
        'There is one jump a turn, and you never have to take it.',
      ],
      task: 'You are defending. Capture the attacker that has come too close.',
      miss: 'Legal, since you never have to capture. To do it, jump from e2 over e3 to e4.',
      solved: 'Captured! On its own turn, it could have jumped you.',
    },
    neutral: {
      title: 'The neutral zone',
      rule: [
        'A piece in the hatched green sector, a, cannot be captured or even jumped.',
        'A jump may still start or end there, so it is a fine place for an ambush.',
      ],
      task: 'Your defender on ring 3 has an attacker on each side. Capture the one that you can.',
      miss: 'Both got away. The attacker on c3 has no shelter: jump from b3 to d3.',
      solved: 'Yes. The other one, on a3, was safe in the neutral zone.',
    },
    castle: {
      title: 'The castle',
      rule: [
        'From ring 1, an attacker may step into the castle, and then never moves again.',
        'A defender never enters it, and no jump starts or ends there.',
      ],
      task: 'You are attacking. Step into the castle.',
      miss: 'The gate was open! Move the attacker on c1 into the middle.',
      solved: 'One is in. But it is not safe yet…',
    },
    castleJump: {
      title: 'The castle jump',
      rule: [
        'A defender on ring 1 may jump right across the castle to the opposite cell, if that is empty, and so capture the attacker inside.',
      ],
      task: 'You are defending. Clear the castle.',
      miss: 'The attacker is still inside. Jump from b1 across the castle to f1.',
      solved: 'The castle is free again.',
    },
    winning: {
      title: 'Winning',
      rule: [
        'The attackers win as soon as two of them are in the castle.',
        'The defenders win as soon as only one attacker is left, whether in the castle or outside.',
      ],
      task: 'You are attacking. Win in one move.',
      miss: 'That lets the defenders off. Bring the attacker on g1 into the castle.',
      solved: 'The castle is yours, and you know how to play Ringo.',
    },
  },
  {
    steps: {
      title: 'Il movimento',
      rule: [
        'Sette attaccanti, rossi con la stella, cercano di entrare in due nel castello. Lo proteggono quattro difensori, bianchi con la torre. Cominciano gli attaccanti. A ogni turno devi muovere una pedina.',
        'Una pedina si sposta su una casella vicina e libera: verso il centro, o di lato lungo il suo anello. Solo i difensori possono andare anche verso l’esterno.',
      ],
      task: 'Porta un attaccante verso il castello: toccalo e scegli la casella, oppure trascinalo.',
      miss: 'È una mossa legale, ma di lato. Provane una verso il castello.',
      solved: 'L’assedio è cominciato. Indietro non si torna.',
    },
    capture: {
      title: 'La cattura',
      rule: [
        'Salta un avversario vicino e atterra sulla casella libera subito dietro: la sua pedina esce dal gioco. Puoi saltare in tutte le direzioni in cui puoi muovere, anche lungo un anello.',
        'Si fa un solo salto per turno, e non è mai obbligatorio.',
      ],
      task: 'Sei in difesa. Cattura l’attaccante che si è avvicinato troppo.',
      miss: 'Si può: catturare non è obbligatorio. Per farlo, salta da e2 in e4, scavalcando e3.',
      solved: 'Catturato! Al suo turno avrebbe potuto saltare te.',
    },
    neutral: {
      title: 'La zona neutrale',
      rule: [
        'Una pedina nel settore a, quello verde tratteggiato, non si può catturare e nemmeno saltare.',
        'Un salto può però partire da lì o finirci: è un ottimo posto per un agguato.',
      ],
      task: 'Il tuo difensore sull’anello 3 ha un attaccante per lato. Cattura quello che puoi.',
      miss: 'Sono scampati entrambi. L’attaccante in c3 è allo scoperto: salta da b3 in d3.',
      solved: 'Esatto. L’altro, in a3, era al sicuro nella zona neutrale.',
    },
    castle: {
      title: 'Il castello',
      rule: [
        'Dall’anello 1 un attaccante può entrare nel castello, e da lì non si muove più.',
        'Un difensore non ci entra mai, e nessun salto può partire o finire lì.',
      ],
      task: 'Sei in attacco. Entra nel castello.',
      miss: 'La porta era aperta! Porta al centro l’attaccante in c1.',
      solved: 'Uno è dentro. Ma non è ancora al sicuro…',
    },
    castleJump: {
      title: 'Il salto del castello',
      rule: [
        'Un difensore sull’anello 1 può scavalcare il castello fino alla casella opposta, se è libera, catturando l’attaccante che è dentro.',
      ],
      task: 'Sei in difesa. Libera il castello.',
      miss: 'L’attaccante è ancora dentro. Salta da b1 in f1, scavalcando il castello.',
      solved: 'Il castello è di nuovo libero.',
    },
    winning: {
      title: 'La vittoria',
      rule: [
        'Gli attaccanti vincono appena sono in due nel castello.',
        'I difensori vincono appena resta un solo attaccante, dentro o fuori dal castello.',
      ],
      task: 'Sei in attacco. Vinci in una mossa.',
      miss: 'Così i difensori respirano. Porta nel castello l’attaccante in g1.',
      solved: 'Il castello è tuo, e ora sai giocare a Ringo.',
    },
  },
);

export const referenceText = translated(
  {
    balance: 'Is it fair?',
    balanceText: [
      'Not with seven attackers. Ringo is solved for five rings and the standard rules: with best play, seven or six attackers always win, and with five or four it is a draw. But nobody plays that well: in ordinary play seven usually win and five usually lose, so for an even single game, play with six.',
      'With any number, you can play a fair match of two legs, and swap sides for the second. A win is worth 1 point and a draw ½. At one leg each, whoever won in fewer moves takes the match, so a defence that holds out longer counts even when it falls. Equal counts, or two draws, make a drawn match.',
    ],
    rulings: 'Rulings',
    rulingsLead: 'Where the traditional rules are silent, these apply:',
    rulingList: [
      'A side that has no piece or no legal move on its turn loses.',
      'It is a draw when the same position comes up for the third time with the same side to move.',
      'It is a draw after 50 moves by each side with no capture and no attacker moving inward.',
    ],
    options: 'Options',
    notation: 'Reading the moves',
    notationText:
      'The sectors run clockwise from a to h, the rings outward from 1, and the castle is o. So b5-b4 is a step, b2xd2 a capture, and c1-o enters the castle.',
    keyboard: 'Playing by keyboard',
  },
  {
    balance: 'È un gioco equilibrato?',
    balanceText: [
      'Non con sette attaccanti. Ringo è risolto per cinque anelli e le regole standard: giocando al meglio, sette o sei attaccanti vincono sempre, mentre con cinque o quattro è patta. Ma nessuno gioca così bene: di solito in sette vincono e in cinque perdono. Per una partita secca equilibrata, gioca con sei.',
      'Con qualsiasi numero c’è poi la sfida alla pari: due manche, la seconda a ruoli invertiti. Una vittoria vale 1 punto, una patta ½. Sull’uno a uno vince chi ha chiuso la sua manche in meno mosse: resistere a lungo conta anche quando il castello cade. A parità di mosse, o con due patte, la sfida finisce pari.',
    ],
    rulings: 'Casi particolari',
    rulingsLead: 'Dove le regole tradizionali tacciono, valgono queste:',
    rulingList: [
      'Chi al proprio turno non ha pedine o mosse legali perde.',
      'È patta quando la stessa posizione si presenta per la terza volta, con la mossa allo stesso giocatore.',
      'È patta dopo 50 mosse a testa senza catture e senza che un attaccante avanzi verso il centro.',
    ],
    options: 'Opzioni',
    notation: 'Come si leggono le mosse',
    notationText:
      'I settori vanno da a ad h in senso orario, gli anelli da 1 verso l’esterno, e il castello è o. Così b5-b4 è un passo, b2xd2 una cattura e c1-o l’ingresso nel castello.',
    keyboard: 'Giocare con la tastiera',
  },
);
