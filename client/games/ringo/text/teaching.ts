/** What a newcomer is told: the game in three lines, each side's goal, and a rule when it matters. */

import { isNeutral, ringOf } from '../../../../games/ringo/cells';
import { countToBeat, movesOf, type RingoState, sideOf } from '../../../../games/ringo/match';
import type { ViewParts } from '../../contract';
import { translated } from '../../../ui/language';

const text = translated(
  {
    intro: [
      'The red attackers win by getting two into the castle.',
      'The white defenders win by capturing all but one.',
      'Step one cell, or jump an enemy to capture it.',
    ],
    attackers: 'Get two attackers into the castle, at the centre.',
    defenders: 'Guard the castle: jump over attackers to capture them.',
    castleJump: 'A defender on ring 1 may jump over the castle, and capture the attacker in it.',
    neutral: 'A piece in the green neutral zone cannot be captured.',
    capture: 'To capture, jump over an enemy onto the empty cell behind. You never have to.',
    castle: 'From ring 1 an attacker may step into the castle. A defender never may.',
    toBeat: 'At one leg each, whoever won in fewer moves takes the match.',
  },
  {
    intro: [
      'Gli attaccanti, rossi, vincono entrando in due nel castello.',
      'I difensori, bianchi, vincono se ne resta uno solo.',
      'Muovi di una casella, o salta un avversario per catturarlo.',
    ],
    attackers: 'Porta due attaccanti nel castello, al centro.',
    defenders: 'Difendi il castello: salta gli attaccanti per catturarli.',
    castleJump: 'Dall’anello 1 un difensore può saltare il castello e catturare chi è dentro.',
    neutral: 'Nella zona neutrale, verde, una pedina non può essere catturata.',
    capture: 'Per catturare, salta un avversario se dietro c’è posto. Non è obbligatorio.',
    castle: 'Dall’anello 1 un attaccante può entrare nel castello. Un difensore mai.',
    toBeat: 'Con una manche a testa, la sfida va a chi ha vinto in meno mosse.',
  },
);

export const teaching = {
  intro: () => text().intro,
  goal: (G, seat) => text()[sideOf(seat, G.leg)],
  tips: ({ G }) => ({
    castleJump: G.board.castle > 0 && text().castleJump,
    neutral: [...G.board.attackers, ...G.board.defenders].some(isNeutral) && text().neutral,
    capture: movesOf(G).some(({ captured }) => captured) && text().capture,
    castle: G.board.attackers.some((cell) => ringOf(cell) === 1) && text().castle,
    toBeat: countToBeat(G) && text().toBeat,
  }),
} satisfies ViewParts<RingoState>;
