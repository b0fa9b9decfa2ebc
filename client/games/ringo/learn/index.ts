import type { RingoState } from '../../../../games/ringo/match';
import { LESSONS, PUZZLES } from '../../../../games/ringo/puzzles/list';
import { describePuzzle } from '../../../../games/ringo/puzzles/puzzle';
import { translated } from '../../../ui/language';
import type { Learning, StrategyLesson } from '../../learning';
import { PositionPicture } from '../drawing/Pieces';

const goalText = translated(
  {
    win: {
      attackers: 'You are red: get two into the castle.',
      defenders: 'You are white: leave only one attacker.',
    },
    hold: {
      attackers: 'You are red: keep two attackers alive.',
      defenders: 'You are white: save the castle.',
    },
  },
  {
    win: {
      attackers: 'Hai i rossi: portane due nel castello.',
      defenders: 'Hai i bianchi: lascia un solo attaccante.',
    },
    hold: {
      attackers: 'Hai i rossi: salva almeno due attaccanti.',
      defenders: 'Hai i bianchi: salva il castello.',
    },
  },
);

/** In the order of `lessons.json`. docs/internals/ringo.md has the figures behind each claim. */
const lessonText = translated<Omit<StrategyLesson, 'puzzle'>[]>(
  [
    {
      title: 'Prepare the entry',
      paragraphs: [
        'An attacker alone in the castle falls to any defender on ring 1 that can jump across. To walk in while that is possible usually throws a won game away.',
        'First fill the cell on which the defender would land. Here the defender on e1 would land on a1. Take care which piece you send.',
      ],
      moral: 'With a1 filled, e1 could no longer jump the castle.',
    },
    {
      title: 'Take a1',
      paragraphs: [
        'a1 is the one cell beside the castle on which a piece cannot be captured. An attacker can wait there for as long as it likes, and can still jump out of it.',
        'With one piece more than the defenders and an attacker on a1, you almost always have a won game. So when you defend, keep them out of it.',
      ],
      moral: 'From a1 your attacker was safe, and one step from the castle.',
    },
    {
      title: 'Give a piece to move a guard',
      paragraphs: [
        'You need only two attackers at the end, so the others may be spent. When a second attacker stands on ring 1, the defenders must capture the one in the castle, or lose at once.',
        'That tells you where their piece will land. Enter when you can capture it there.',
      ],
      moral: 'The guard had to jump to b1, where you could capture it.',
    },
    {
      title: 'Keep guards on ring 1',
      paragraphs: [
        'Only a defender on ring 1 can capture in the castle, and only if the opposite cell is empty. One piece down, the defenders usually hold with two or more there, and seldom with none.',
        'Before you post a guard, look across the castle.',
      ],
      moral: 'From g1 there was room to land on c1. From e1 there was none, since a1 was taken.',
    },
    {
      title: 'Count the pieces',
      paragraphs: [
        'Two pieces ahead, the attackers nearly always have a won game. One ahead, it depends on where the pieces stand. With level numbers or fewer, they seldom do.',
        'So a defender is too precious to give away, until the end: when two attackers are left, one capture wins, whatever it costs.',
      ],
      moral: 'You offered a defender, and either way one attacker fell.',
    },
  ],
  [
    {
      title: 'Prepara l’ingresso',
      paragraphs: [
        'Un attaccante solo nel castello è preda di ogni difensore dell’anello 1 che possa saltarlo. Entrare finché ciò è possibile di solito butta via una partita vinta.',
        'Prima occupa la casella su cui il difensore atterrerebbe. Qui il difensore in e1 atterrerebbe in a1. Scegli bene quale pedina mandare.',
      ],
      moral: 'Con a1 occupata, e1 non poteva più saltare il castello.',
    },
    {
      title: 'Prendi a1',
      paragraphs: [
        'a1 è l’unica casella accanto al castello in cui non si può essere catturati. Un attaccante può aspettare lì quanto vuole, e da lì può comunque saltare.',
        'Con una pedina in più dei difensori e un attaccante in a1, la partita è quasi sempre vinta. Quando difendi, quindi, non lasciarla a loro.',
      ],
      moral: 'In a1 il tuo attaccante era al sicuro, a un passo dal castello.',
    },
    {
      title: 'Cedi una pedina per spostare una guardia',
      paragraphs: [
        'Alla fine bastano due attaccanti: gli altri si possono spendere. Se un secondo attaccante è sull’anello 1, i difensori devono catturare quello nel castello, o perdono subito.',
        'Così sai dove atterrerà la loro pedina. Entra quando lì puoi catturarla.',
      ],
      moral: 'La guardia doveva saltare in b1, dove potevi catturarla.',
    },
    {
      title: 'Tieni le guardie sull’anello 1',
      paragraphs: [
        'Solo un difensore sull’anello 1 può catturare nel castello, e solo se la casella opposta è libera. Con una pedina in meno, i difensori di solito resistono se lì ne hanno almeno due, e di rado se non ne hanno.',
        'Prima di piazzare una guardia, guarda oltre il castello.',
      ],
      moral: 'Da g1 c’era posto per atterrare in c1. Da e1 no, perché a1 era occupata.',
    },
    {
      title: 'Conta le pedine',
      paragraphs: [
        'Con due pedine in più, gli attaccanti hanno quasi sempre partita vinta. Con una in più, dipende dalla posizione. Alla pari o in meno, di rado.',
        'Un difensore è quindi troppo prezioso per regalarlo, tranne alla fine: quando restano due attaccanti, una cattura vince, a qualunque prezzo.',
      ],
      moral: 'Hai offerto un difensore, e in ogni caso un attaccante cadeva.',
    },
  ],
);

export const learning: Learning<RingoState> = {
  puzzles: {
    list: PUZZLES.map(describePuzzle),
    lessons: () =>
      lessonText().map((words, index) => ({ ...words, puzzle: describePuzzle(LESSONS[index]) })),
    explainGoal: (G, goal) => goalText()[goal][G.board.toMove],
    startJudge: () => new Worker(new URL('./judge.worker.ts', import.meta.url), { type: 'module' }),
    Picture: PositionPicture,
  },
};
