import type { About } from '../../protocol/site';
import type { CardParts } from '../games/contract';
import { pictureAt } from '../games/picture';
import { translated } from '../ui/language';
import './card.css';
import { inLanguage } from './words';

const text = translated(
  {
    forPlayers: (counts: string) => `For ${counts} ${counts === '1' ? 'player' : 'players'}.`,
    seat: (number: number) => `Player ${number}`,
  },
  {
    forPlayers: (counts) => `Per ${counts} ${counts === '1' ? 'giocatore' : 'giocatori'}.`,
    seat: (number) => `Giocatore ${number}`,
  },
);

function describeCounts(counts: number[]): string {
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  const isRange = counts.length > 1 && counts.length === most - least + 1;
  return isRange ? `${least}–${most}` : counts.toSorted((a, b) => a - b).join(', ');
}

/** The card of a game that has none of its own. */
export function plainCard(about: About): CardParts {
  const { blurb, picture = '/icon.svg', seats, playerCounts } = about;
  return {
    blurb: () => (blurb ? inLanguage(blurb) : text().forPlayers(describeCounts(playerCounts))),
    Picture: pictureAt(picture),
    seatLabel: (seat) => inLanguage(seats[Number(seat)] ?? text().seat(Number(seat) + 1)),
    options: () =>
      about.options.map(({ field, label, choices }) => ({
        field,
        label: inLanguage(label),
        choices: choices.map((choice) => ({ ...choice, label: inLanguage(choice.label) })),
      })),
    presets: () =>
      about.presets.map((preset) => ({
        ...preset,
        label: inLanguage(preset.label),
        help: inLanguage(preset.help),
      })),
    minutes: about.minutes,
    strongerSeat: (setup) =>
      about.strongerSeat
        .find(({ when }) => Object.entries(when).every(([field, value]) => setup[field] === value))
        ?.seat.toString(),
  };
}
