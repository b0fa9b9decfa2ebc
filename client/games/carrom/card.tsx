import type { VNode } from 'preact';
import { BASELINE_Y } from '../../../games/carrom/geometry';
import { rack } from '../../../games/carrom/rack';
import { translated } from '../../ui/language';
import type { GameCard } from '../contract';
import { Disc } from './drawing/Disc';
import { Surface, VIEW_BOX } from './drawing/Surface';

const text = translated(
  {
    blurb: 'Flick the striker and pocket your nine coins first. For two, or two pairs.',
    seats: ['White', 'Black'],
    rules: 'Rules',
    simple: 'Simple',
    icf: 'International',
    length: 'Length',
    board: 'One board',
    game: 'To 25 points',
    match: 'Best of three',
    guide: 'Aiming guide',
    on: 'On',
    off: 'Off',
  },
  {
    blurb: 'Colpisci lo striker e imbuca per primo le tue nove pedine. In due o a coppie.',
    seats: ['Bianco', 'Nero'],
    rules: 'Regole',
    simple: 'Semplici',
    icf: 'Internazionali',
    length: 'Durata',
    board: 'Un board',
    game: 'Ai 25 punti',
    match: 'Due su tre',
    guide: 'Guida di mira',
    on: 'Sì',
    off: 'No',
  },
);

function Picture(): VNode {
  return (
    <svg viewBox={VIEW_BOX} width="100%" height="100%" aria-hidden="true">
      <Surface />
      {rack(0).map((piece) => (
        <Disc key={piece.id} {...piece} />
      ))}
      <Disc kind="striker" x={96} y={BASELINE_Y} />
    </svg>
  );
}

export const carromCard: GameCard = {
  name: 'carrom',
  title: 'Carrom',
  blurb: () => text().blurb,
  Picture,
  playerCounts: [2, 4],
  seatLabel: (seat) => text().seats[Number(seat) % 2],
  options() {
    const words = text();
    const choice = (value: 'simple' | 'icf' | 'board' | 'game' | 'match') => ({
      value,
      label: words[value],
    });
    return [
      { field: 'rules', label: words.rules, choices: [choice('simple'), choice('icf')] },
      {
        field: 'length',
        label: words.length,
        choices: [choice('board'), choice('game'), choice('match')],
      },
      {
        field: 'guide',
        label: words.guide,
        choices: [
          { value: true, label: words.on },
          { value: false, label: words.off },
        ],
      },
    ];
  },
  load: async () => (await import('./view')).carromView,
};
