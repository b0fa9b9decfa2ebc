import type { VNode } from 'preact';
import { playerCountsOf } from '../../../protocol/presets';
import { botLevelsOf, type GameCard } from '../../games/contract';
import { strongerSeatOf } from '../../games/presets';
import { ClockChoice, SetupPicker } from '../../games/SetupPicker';
import { Button } from '../../ui/Button';
import { Choice } from '../../ui/Choice';
import { Dialog } from '../../ui/Dialog';
import { translated } from '../../ui/language';
import { LevelSelect } from '../../games/LevelSelect';
import { text as common } from '../../ui/text';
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
    seatsHelp: 'For games against bots.',
    automatic: 'Automatic',
    automaticHelp: '“Automatic” gives an invited friend the stronger side.',
    clockHelp: 'For online matches.',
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
    seatsHelp: 'Per le partite contro i bot.',
    automatic: 'Automatico',
    automaticHelp: 'Con “Automatico” l’amico invitato ha il lato più forte.',
    clockHelp: 'Per le partite online.',
    visibility: 'Chi può sedersi',
    byLink: 'Chi ha il link',
    anyone: 'Chiunque',
    anyoneHelp: 'Con “Chiunque” la partita compare nella pagina iniziale mentre aspetti.',
  },
);

function seatChoices(
  card: GameCard,
  { players, setup }: Preferences,
): { value: number; label: string }[] {
  return Array.from({ length: players }, (_, value) => {
    const role = card.seatLabel(`${value}`, setup);
    const numbered = players > 2 && !role.includes(`${value + 1}`);
    return { value, label: numbered ? `${value + 1} · ${role}` : role };
  });
}

interface OptionsProps {
  card: GameCard;
  preferences: Preferences;
  change: (changes: Partial<Preferences>) => void;
  onClose: () => void;
}

function PlayerCount({ card, preferences, change }: Omit<OptionsProps, 'onClose'>): VNode | null {
  const { players, seat, setup } = preferences;
  const counts = playerCountsOf(card, setup).toSorted((a, b) => a - b);
  if (counts.length < 2) return null;
  return (
    <Choice
      label={text().players}
      choices={counts.map((count) => ({ value: count, label: `${count}` }))}
      value={players}
      onChange={(count) => change({ players: count, seat: seat % count, company: [] })}
    />
  );
}

/** The choices that are not the game's own: the clock, who sits where, and the bot's level. */
function TableChoices({ card, preferences, change }: Omit<OptionsProps, 'onClose'>): VNode {
  const { clock, players, seat, seatChosen, company, level, listed } = preferences;
  const seats = seatChoices(card, preferences);
  const levels = botLevelsOf(card);
  const oneSided = players > 1 && strongerSeatOf(card, preferences.setup) !== undefined;
  // In a local game with bots, people may take some of the other seats.
  const otherSeats = players > 2 && levels.length > 0 ? seats.toSpliced(seat, 1) : [];
  const without = (taken: number): number[] => company.filter((other) => other !== taken);
  return (
    <>
      <ClockChoice
        help={text().clockHelp}
        value={clock}
        onChange={(value) => change({ clock: value })}
      />
      {levels.length > 1 && (
        <LevelSelect
          card={card}
          levels={levels}
          value={level}
          onChange={(value) => change({ level: value })}
        />
      )}
      <Choice<number | undefined>
        label={players > 2 ? text().yourSeat : home().yourSide}
        help={oneSided ? text().automaticHelp : undefined}
        choices={oneSided ? [{ value: undefined, label: text().automatic }, ...seats] : seats}
        value={oneSided && seat === 0 && !seatChosen ? undefined : seat}
        onChange={(value) =>
          change({
            seat: value ?? 0,
            seatChosen: value !== undefined || undefined,
            company: without(value ?? 0),
          })
        }
      />
      {otherSeats.map(({ value, label }) => (
        <Choice
          key={value}
          label={`${text().seat} ${label}`}
          help={value === otherSeats.at(-1)!.value ? text().seatsHelp : undefined}
          choices={[
            { value: false, label: text().bot },
            { value: true, label: text().person },
          ]}
          value={company.includes(value)}
          onChange={(person) => change({ company: person ? [...company, value] : without(value) })}
        />
      ))}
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
    </>
  );
}

export function Options({ onClose, ...props }: OptionsProps): VNode {
  const { card, preferences, change } = props;
  return (
    <Dialog title={text().optionsOf(card.title)} onClose={onClose}>
      <SetupPicker
        card={card}
        setup={preferences.setup}
        onChange={(setup) => change({ setup })}
        unfolded={<PlayerCount {...props} />}
      >
        <TableChoices {...props} />
      </SetupPicker>
      <div class="row">
        <Button label={text().reset} onClick={() => change(defaultPreferences(card))} />
        <Button look="primary grow" label={common().done} onClick={onClose} />
      </div>
    </Dialog>
  );
}
