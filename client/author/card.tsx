import type { About } from '../../protocol/about';
import type { GameCard, GameView } from '../games/contract';
import { translated } from '../ui/language';
import './author.css';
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

/** An author's game as the home page shows it. */
export function authorCard(about: About, load: () => Promise<GameView>): GameCard {
  const { name, title, blurb, seats, playerCounts, botLevels, setupData } = about;
  return {
    name,
    title,
    blurb: () => (blurb ? inLanguage(blurb) : text().forPlayers(describeCounts(playerCounts))),
    Picture: () => <img class="author-picture" src="/icon.svg" alt="" />,
    playerCounts,
    seatLabel: (seat) => inLanguage(seats[Number(seat)] ?? text().seat(Number(seat) + 1)),
    options: () =>
      about.options.map(({ field, label, choices }) => ({
        field,
        label: inLanguage(label),
        choices: choices.map((choice) => ({ ...choice, label: inLanguage(choice.label) })),
      })),
    // Many games tell "no options" by `setupData` being absent.
    setupData: (chosen) => setupData && { ...setupData, ...chosen },
    botLevels,
    hasRules: about.rules !== undefined,
    load,
  };
}
