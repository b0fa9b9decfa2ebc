// What a newcomer is told: the game in three lines, their goal, and a rule when it matters.

import { coinsDown, coinsOf, colourOf, hasRightToQueen } from '../../../../games/carrom/board';
import type { Colour } from '../../../../games/carrom/geometry';
import type { CarromState } from '../../../../games/carrom/state';
import { translated } from '../../../ui/language';
import type { ViewParts } from '../../contract';

const text = translated(
  {
    intro: [
      'Flick the striker to knock your coins into the pockets.',
      'Pocket one and you shoot again. Clear yours first to win.',
      'The red queen is worth 3 points, if a coin of yours follows her.',
    ],
    goal: (coins: number, colour: Colour) => `Pocket your ${coins} ${colour} coins first.`,
    cover: 'To keep the queen, cover her: pocket a coin of your own with the next stroke.',
    due: 'Pocketing the striker costs a due: a coin of the shooter’s returns, now or later.',
    lastCoin: 'The queen must be pocketed and covered before your last coin.',
    queen: 'The queen is worth 3 points: pocket a coin of yours before her, and one right after.',
    handicap: (white: number, black: number) =>
      `Handicap: White has ${white} coins to pocket, and Black ${black}.`,
    points: {
      intro: [
        'Flick the striker to knock any coin into a pocket.',
        'Black scores 10, white 20. Pocket one and you shoot again.',
        'The red queen scores 50, if any coin follows her.',
      ],
      goal: 'Any coin: black 10, white 20.',
      cover: 'To score the queen, cover her: pocket any coin with the next stroke.',
      foul: 'If the striker falls, the shooter’s cheapest coin returns, and all that fell with it.',
      queen: 'The queen scores 50, if any coin falls with her or right after.',
    },
  },
  {
    intro: [
      'Colpisci lo striker per mandare in buca le tue pedine.',
      'Se imbuchi, tiri ancora. Vince chi le finisce per primo.',
      'La regina rossa vale 3 punti, se la segue una tua pedina.',
    ],
    goal: (coins, colour) =>
      `Imbuca le tue ${coins} pedine ${colour === 'white' ? 'bianche' : 'nere'}.`,
    cover: 'Per tenere la regina, confermala: imbuca una tua pedina al tiro successivo.',
    due: 'Lo striker in buca è un debito: rientra una pedina di chi ha tirato, ora o poi.',
    lastCoin: 'La regina va imbucata e confermata prima della tua ultima pedina.',
    queen: 'La regina vale 3 punti: imbuca una tua pedina prima di lei, e una subito dopo.',
    handicap: (white, black) =>
      `Handicap: il Bianco ha ${white} pedine da imbucare, il Nero ${black}.`,
    points: {
      intro: [
        'Colpisci lo striker per mandare in buca qualsiasi pedina.',
        'Le nere valgono 10, le bianche 20. Se imbuchi, tiri ancora.',
        'La regina rossa vale 50, se la segue una pedina.',
      ],
      goal: 'Le nere valgono 10, le bianche 20.',
      cover: 'Per tenere la regina, confermala: imbuca una pedina al tiro successivo.',
      foul: 'Con lo striker rientra ciò che è caduto, e la pedina minore di chi ha tirato.',
      queen: 'La regina vale 50, se una pedina cade con lei o subito dopo.',
    },
  },
);

type Teaching = Required<Pick<ViewParts<CarromState>, 'intro' | 'goal' | 'tips'>>;

const COLOURS: Teaching = {
  intro: () => text().intro,
  goal(G, seat) {
    const colour = colourOf(G, Number(seat));
    return text().goal(coinsOf(G, colour), colour);
  },
  tips({ G }, seat) {
    const colour = colourOf(G, Number(seat));
    const verdict = G.last?.move === 'strike' ? G.last.verdict : undefined;
    const isQueenUp = G.queen === 'on-table';
    const isLastCoin = coinsOf(G, colour) - coinsDown(G, colour) === 1;
    return {
      cover: G.queen === 'pending' && text().cover,
      due: (verdict?.due || G.dues[colour] > 0) && text().due,
      lastCoin: isQueenUp && isLastCoin && text().lastCoin,
      queen: isQueenUp && (hasRightToQueen(G, colour) || Boolean(verdict?.queen)) && text().queen,
      handicap: G.coins && text().handicap(coinsOf(G, 'white'), coinsOf(G, 'black')),
    };
  },
};

const POINTS: Teaching = {
  intro: () => text().points.intro,
  goal: () => text().points.goal,
  tips: ({ G: { queen, last, won = [] } }) => ({
    pointsCover: queen === 'pending' && text().points.cover,
    pointsFoul: last?.move === 'strike' && last.fell.includes('striker') && text().points.foul,
    pointsQueen: queen === 'on-table' && won.length > 0 && text().points.queen,
  }),
};

const teachingOf = ({ rules }: CarromState): Teaching => (rules === 'points' ? POINTS : COLOURS);

export const teaching: Teaching = {
  intro: (G) => teachingOf(G).intro(G),
  goal: (G, seat) => teachingOf(G).goal(G, seat),
  tips: (position, seat) => teachingOf(position.G).tips(position, seat),
};
