// Choosing what is played, for a club or for the match after this one.

import type { ComponentChildren, VNode } from 'preact';
import { changedOptions, playerCountsOf } from '../../protocol/presets';
import type { Terms } from '../../protocol/table';
import { Choice } from '../ui/Choice';
import { translated } from '../ui/language';
import { setupDataOf, type GameCard, type Setup } from './contract';
import { CARDS, findCard } from './index';
import { ClockChoice, SetupPicker } from './SetupPicker';

const text = translated(
  { game: 'Game', players: 'Players' },
  { game: 'Gioco', players: 'Giocatori' },
);

/** The numbers of players that a match may have. */
export interface Seats {
  least: number;
  most?: number;
}

function countsFor(card: GameCard, setup: unknown, { least, most = Infinity }: Seats): number[] {
  return playerCountsOf(card, setup).filter((count) => count >= least && count <= most);
}

/** The defaults or, if they do not fit the seats, the first preset that does. */
function usualSetup(card: GameCard, seats: Seats): Setup | undefined {
  const presets = (card.presets?.() ?? []).map(({ setup = {} }) => setup);
  return [{}, ...presets].find((setup) => countsFor(card, setup, seats).length > 0);
}

export function gamesFor(seats: Seats): GameCard[] {
  return CARDS.filter((card) => usualSetup(card, seats));
}

export function usualTerms(card: GameCard, seats: Seats): Terms {
  const setup = usualSetup(card, seats) ?? {};
  return {
    gameName: card.name,
    numPlayers: countsFor(card, setup, seats)[0],
    setupData: setupDataOf(card, setup),
  };
}

/** The options of a `setupData` that players can choose, and have. */
export function setupOf(card: GameCard, setupData: unknown): Setup {
  const options = card.options();
  const chosen = Object.entries(Object(setupData) as Setup).filter(([name]) =>
    options.some(({ field }) => field === name),
  );
  return changedOptions(options, Object.fromEntries(chosen));
}

interface GameChoiceProps {
  cards: GameCard[];
  card: GameCard;
  onChange: (card: GameCard) => void;
}

export function GameChoice({ cards, card, onChange }: GameChoiceProps): VNode | null {
  if (cards.length < 2) return null;
  const choices = cards.map((value) => ({ value, label: value.title }));
  return <Choice label={text().game} choices={choices} value={card} onChange={onChange} />;
}

interface SetupChoiceProps {
  card: GameCard;
  setupData: unknown;
  onChange: (setupData: unknown) => void;
  allows?: (setup: Setup) => boolean;
  /** Further choices, which fold away. */
  children?: ComponentChildren;
}

export function SetupChoice({
  card,
  setupData,
  onChange,
  allows,
  children,
}: SetupChoiceProps): VNode {
  return (
    <SetupPicker
      key={card.name}
      card={card}
      setup={setupOf(card, setupData)}
      allows={allows}
      onChange={(setup) => onChange(setupDataOf(card, setup))}
    >
      {children}
    </SetupPicker>
  );
}

interface TermsPickerProps {
  seats: Seats;
  terms: Terms;
  onChange: (terms: Terms) => void;
  /** Further choices, which stay in view. */
  children?: ComponentChildren;
}

export function TermsPicker({ seats, terms, onChange, children }: TermsPickerProps): VNode {
  const card = findCard(terms.gameName)!;
  const counts = countsFor(card, terms.setupData, seats).toSorted((a, b) => a - b);
  const change = (changes: Partial<Terms>) => onChange({ ...terms, ...changes });

  function changeSetup(setupData: unknown): void {
    const fitting = countsFor(card, setupData, seats);
    const numPlayers = fitting.find((count) => count === terms.numPlayers) ?? fitting[0];
    change({ setupData, numPlayers });
  }

  return (
    <>
      <GameChoice
        cards={gamesFor(seats)}
        card={card}
        onChange={(other) => change(usualTerms(other, seats))}
      />
      {counts.length > 1 && (
        <Choice
          label={text().players}
          choices={counts.map((value) => ({ value, label: `${value}` }))}
          value={terms.numPlayers}
          onChange={(numPlayers) => change({ numPlayers })}
        />
      )}
      {children}
      <SetupChoice
        card={card}
        setupData={terms.setupData}
        allows={(setup) => countsFor(card, setup, seats).length > 0}
        onChange={changeSetup}
      >
        <ClockChoice value={terms.clock} onChange={(clock) => change({ clock })} />
      </SetupChoice>
    </>
  );
}
