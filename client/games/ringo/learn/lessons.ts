import type { RingoIdea } from '../../../../games/ringo/analysis/ideas';
import { translated } from '../../../ui/language';
import type { StrategyLesson } from '../../learning';

/** A lesson for each idea. docs/internals/ringo.md has the figures behind their claims. */
export const lessonText = translated<Record<RingoIdea, Omit<StrategyLesson, 'puzzle'>>>(
  {
    entry: {
      title: 'Prepare the entry',
      paragraphs: [
        'An attacker alone in the castle falls to any defender on ring 1 that can jump across. To walk in while that is possible usually throws a won game away.',
        'First fill the cell on which the defender would land. Here the defender on e1 would land on a1. Take care which piece you send.',
      ],
      moral: 'With a1 filled, e1 could no longer jump the castle.',
    },
    'neutral-gate': {
      title: 'Take a1',
      paragraphs: [
        'a1 is the one cell beside the castle on which a piece cannot be captured. An attacker can wait there for as long as it likes, and can still jump out of it.',
        'With one piece more than the defenders and an attacker on a1, you almost always have a won game. So when you defend, keep them out of it.',
      ],
      moral: 'From a1 your attacker was safe, and one step from the castle.',
    },
    sacrifice: {
      title: 'Give a piece to move a guard',
      paragraphs: [
        'You need only two attackers at the end, so the others may be spent. When a second attacker stands on ring 1, the defenders must capture the one in the castle, or lose at once.',
        'That tells you where their piece will land. Enter when you can capture it there.',
      ],
      moral: 'The guard had to jump to b1, where you could capture it.',
    },
    guard: {
      title: 'Keep guards on ring 1',
      paragraphs: [
        'Only a defender on ring 1 can capture in the castle, and only if the opposite cell is empty. One piece down, the defenders usually hold with two or more there, and seldom with none.',
        'Before you post a guard, look across the castle.',
      ],
      moral: 'From g1 there was room to land on c1. From e1 there was none, since a1 was taken.',
    },
    exchange: {
      title: 'Count the pieces',
      paragraphs: [
        'Two pieces ahead, the attackers nearly always have a won game. One ahead, it depends on where the pieces stand. With level numbers or fewer, they seldom do.',
        'So a defender is too precious to give away, until the end: when two attackers are left, one capture wins, whatever it costs.',
      ],
      moral: 'You offered a defender, and either way one attacker fell.',
    },
    'loose-piece': {
      title: 'Look behind every piece',
      paragraphs: [
        'A piece can be jumped when an enemy stands beside it and the cell behind it is empty. A friend on that cell protects it, and so does the neutral zone.',
        'Before each move, look for a piece that you can jump. Then look at what your move would leave to be jumped.',
      ],
      moral: 'The attacker on g1 had an empty cell behind it.',
    },
    fork: {
      title: 'Attack two at once',
      paragraphs: [
        'One threat is met by one move. A piece that steps between two enemies may threaten both, and often only one can get away.',
        'It is safer there than it looks: each of them stands on the cell where the other would land.',
      ],
      moral: 'From e1 you attacked both, and neither had room to jump you.',
    },
    'double-threat': {
      title: 'Come in twos',
      paragraphs: [
        'With one attacker in the castle and another on ring 1, the next step wins. The defenders must capture one of them at once.',
        'So gather on ring 1 before you enter, and send in the piece that is not needed where it stands.',
      ],
      moral: 'The two that stayed behind filled the cells on which the guards would land.',
    },
    zugzwang: {
      title: 'Make them move',
      paragraphs: [
        'Nobody may pass, and attackers never go back. Late in a game, every move that they have may be a bad one.',
        'Then you need no threat. Find the move that covers all of theirs, and let them walk into it.',
      ],
      moral: 'You threatened nothing, but every move of theirs ran into a capture.',
    },
  },
  {
    entry: {
      title: 'Prepara l’ingresso',
      paragraphs: [
        'Un attaccante solo nel castello è preda di ogni difensore dell’anello 1 che possa saltarlo. Entrare finché ciò è possibile di solito butta via una partita vinta.',
        'Prima occupa la casella su cui il difensore atterrerebbe. Qui il difensore in e1 atterrerebbe in a1. Scegli bene quale pedina mandare.',
      ],
      moral: 'Con a1 occupata, e1 non poteva più saltare il castello.',
    },
    'neutral-gate': {
      title: 'Prendi a1',
      paragraphs: [
        'a1 è l’unica casella accanto al castello in cui non si può essere catturati. Un attaccante può aspettare lì quanto vuole, e da lì può comunque saltare.',
        'Con una pedina in più dei difensori e un attaccante in a1, la partita è quasi sempre vinta. Quando difendi, quindi, non lasciarla a loro.',
      ],
      moral: 'In a1 il tuo attaccante era al sicuro, a un passo dal castello.',
    },
    sacrifice: {
      title: 'Cedi una pedina per spostare una guardia',
      paragraphs: [
        'Alla fine bastano due attaccanti: gli altri si possono spendere. Se un secondo attaccante è sull’anello 1, i difensori devono catturare quello nel castello, o perdono subito.',
        'Così sai dove atterrerà la loro pedina. Entra quando lì puoi catturarla.',
      ],
      moral: 'La guardia doveva saltare in b1, dove potevi catturarla.',
    },
    guard: {
      title: 'Tieni le guardie sull’anello 1',
      paragraphs: [
        'Solo un difensore sull’anello 1 può catturare nel castello, e solo se la casella opposta è libera. Con una pedina in meno, i difensori di solito resistono se lì ne hanno almeno due, e di rado se non ne hanno.',
        'Prima di piazzare una guardia, guarda oltre il castello.',
      ],
      moral: 'Da g1 c’era posto per atterrare in c1. Da e1 no, perché a1 era occupata.',
    },
    exchange: {
      title: 'Conta le pedine',
      paragraphs: [
        'Con due pedine in più, gli attaccanti hanno quasi sempre partita vinta. Con una in più, dipende dalla posizione. Alla pari o in meno, di rado.',
        'Un difensore è quindi troppo prezioso per regalarlo, tranne alla fine: quando restano due attaccanti, una cattura vince, a qualunque prezzo.',
      ],
      moral: 'Hai offerto un difensore, e in ogni caso un attaccante cadeva.',
    },
    'loose-piece': {
      title: 'Guarda dietro ogni pedina',
      paragraphs: [
        'Una pedina si può saltare se ha accanto un avversario e la casella alle sue spalle è libera. La protegge una compagna su quella casella, oppure la zona neutrale.',
        'Prima di ogni mossa cerca una pedina da saltare. Poi guarda che cosa lasceresti in presa tu.',
      ],
      moral: 'L’attaccante in g1 aveva una casella libera alle spalle.',
    },
    fork: {
      title: 'Attaccane due insieme',
      paragraphs: [
        'Una minaccia si para con una mossa. Una pedina che si infila tra due avversari può minacciarli entrambi, e spesso ne scappa uno solo.',
        'Lì è più al sicuro di quanto sembri: ognuno dei due occupa la casella su cui atterrerebbe l’altro.',
      ],
      moral: 'Da e1 li attaccavi entrambi, e nessuno dei due aveva posto per saltarti.',
    },
    'double-threat': {
      title: 'Arriva in due',
      paragraphs: [
        'Con un attaccante nel castello e un altro sull’anello 1, il prossimo passo vince. I difensori devono catturarne subito uno.',
        'Raduna quindi le pedine sull’anello 1 prima di entrare, e manda quella che non serve dov’è.',
      ],
      moral: 'I due rimasti fuori occupavano le caselle su cui sarebbero atterrate le guardie.',
    },
    zugzwang: {
      title: 'Costringili a muovere',
      paragraphs: [
        'Non si può passare, e gli attaccanti non tornano mai indietro. Verso la fine, può darsi che abbiano solo mosse cattive.',
        'Allora non ti serve una minaccia. Trova la mossa che copre tutte le loro, e aspetta che ci cadano.',
      ],
      moral: 'Non minacciavi nulla, ma ogni loro mossa finiva in una cattura.',
    },
  },
);
