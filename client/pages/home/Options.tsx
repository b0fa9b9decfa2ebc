import type { VNode } from 'preact';
import type { TimeControl } from '../../../protocol/table';
import { botLevelsOf, type GameCard, type Setup } from '../../games/contract';
import { Button } from '../../ui/Button';
import { Choice } from '../../ui/Choice';
import { Dialog } from '../../ui/Dialog';
import { translated } from '../../ui/language';
import { text as common } from '../../ui/text';
import { describeClock } from '../../games/describe';
import { defaultPreferences, type Preferences } from '../../storage/preferences';
import { text as home } from './text';

const text = translated(
  {
    optionsOf: (game: string) => `${game}: options`,
    reset: 'Reset',
    players: 'Players',
    yourSeat: 'Your seat',
    seat: 'Seat',
    person: 'A person',
    bot: 'A bot',
    online: 'With a friend',
    clock: 'Clock',
    clockHelp: 'For matches with a friend.',
    noClock: 'None',
    visibility: 'Who can join',
    byLink: 'Whoever has the link',
    anyone: 'Anyone',
    anyoneHelp: '“Anyone” lists the match on the home page while you wait.',
  },
  {
    optionsOf: (game) => `${game}: opzioni`,
    reset: 'Ripristina',
    players: 'Giocatori',
    yourSeat: 'Il tuo posto',
    seat: 'Posto',
    person: 'Una persona',
    bot: 'Un bot',
    online: 'Con un amico',
    clock: 'Orologio',
    clockHelp: 'Per le partite con un amico.',
    noClock: 'Nessuno',
    visibility: 'Chi può sedersi',
    byLink: 'Chi ha il link',
    anyone: 'Chiunque',
    anyoneHelp: 'Con “Chiunque” la partita compare nella pagina iniziale mentre aspetti.',
  },
);

const CLOCKS: TimeControl[] = [
  { kind: 'bank', seconds: 180, increment: 2 },
  { kind: 'bank', seconds: 300, increment: 5 },
  { kind: 'bank', seconds: 900, increment: 10 },
  { kind: 'move', seconds: 15 },
  { kind: 'move', seconds: 60 },
  { kind: 'move', seconds: 86_400 },
  { kind: 'move', seconds: 3 * 86_400 },
];

function seatChoices(card: GameCard, players: number): { value: number; label: string }[] {
  return Array.from({ length: players }, (_, value) => {
    const role = card.seatLabel(`${value}`);
    const numbered = players > 2 && !role.includes(`${value + 1}`);
    return { value, label: numbered ? `${value + 1} · ${role}` : role };
  });
}

function withoutDefaults(card: GameCard, setup: Setup): Setup {
  const isDefault = ([name, value]: [string, unknown]): boolean =>
    card.options().some(({ field, choices }) => field === name && choices[0].value === value);
  return Object.fromEntries(Object.entries(setup).filter((entry) => !isDefault(entry)));
}

interface OptionsProps {
  card: GameCard;
  preferences: Preferences;
  change: (changes: Partial<Preferences>) => void;
  onClose: () => void;
}

export function Options({ card, preferences, change, onClose }: OptionsProps): VNode {
  const { clock, players, seat, company, setup, listed } = preferences;
  const seats = seatChoices(card, players);
  // In a local game with bots, people may take some of the other seats.
  const otherSeats = players > 2 && botLevelsOf(card).length > 0 ? seats.toSpliced(seat, 1) : [];
  const without = (taken: number): number[] => company.filter((other) => other !== taken);
  return (
    <Dialog title={text().optionsOf(card.title)} onClose={onClose}>
      <Choice<TimeControl | undefined>
        label={text().clock}
        help={text().clockHelp}
        choices={[
          { value: undefined, label: text().noClock },
          ...CLOCKS.map((value) => ({ value, label: describeClock(value) })),
        ]}
        value={clock && CLOCKS.find((offered) => describeClock(offered) === describeClock(clock))}
        onChange={(value) => change({ clock: value })}
      />
      {card.playerCounts.length > 1 && (
        <Choice
          label={text().players}
          choices={card.playerCounts
            .toSorted((a, b) => a - b)
            .map((count) => ({ value: count, label: `${count}` }))}
          value={players}
          onChange={(count) => change({ players: count, seat: seat % count, company: [] })}
        />
      )}
      <Choice
        label={players > 2 ? text().yourSeat : home().yourSide}
        choices={seats}
        value={seat}
        onChange={(value) => change({ seat: value, company: without(value) })}
      />
      {card.options().map(({ field, label, help, choices }) => (
        <Choice
          key={field}
          label={label}
          help={help}
          choices={choices}
          value={setup[field] ?? choices[0].value}
          onChange={(value) => {
            const along = choices.find((choice) => choice.value === value)?.along;
            change({ setup: withoutDefaults(card, { ...setup, ...along, [field]: value }) });
          }}
        />
      ))}
      <h3 class="options-heading">{text().online}</h3>
      <Choice
        label={text().visibility}
        help={text().anyoneHelp}
        choices={[
          { value: false, label: text().byLink },
          { value: true, label: text().anyone },
        ]}
        value={listed}
        onChange={(value) => change({ listed: value })}
      />
      {otherSeats.length > 0 && <h3 class="options-heading">{home().withBot}</h3>}
      {otherSeats.map(({ value, label }) => (
        <Choice
          key={value}
          label={`${text().seat} ${label}`}
          choices={[
            { value: false, label: text().bot },
            { value: true, label: text().person },
          ]}
          value={company.includes(value)}
          onChange={(person) => change({ company: person ? [...company, value] : without(value) })}
        />
      ))}
      <div class="row">
        <Button label={text().reset} onClick={() => change(defaultPreferences(card))} />
        <Button look="primary grow" label={common().done} onClick={onClose} />
      </div>
    </Dialog>
  );
}
