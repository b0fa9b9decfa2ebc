import type { VNode } from 'preact';
import type { TimeControl } from '../../../protocol/table';
import { botLevelsOf, type GameCard, type Setup } from '../../games/contract';
import { Choice } from '../../ui/Choice';
import { Dialog } from '../../ui/Dialog';
import { translated } from '../../ui/language';
import { text as common } from '../../ui/text';
import { describeClock } from '../../games/describe';
import { defaultPreferences, type Preferences } from '../../storage/preferences';
import { text as home } from './text';

export const text = translated(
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

interface FieldsProps {
  card: GameCard;
  preferences: Preferences;
  change: (changes: Partial<Preferences>) => void;
}

function seatChoices(card: GameCard, players: number): { value: number; label: string }[] {
  return Array.from({ length: players }, (_, value) => {
    const role = card.seatLabel(`${value}`);
    const numbered = players > 2 && !role.includes(`${value + 1}`);
    return { value, label: numbered ? `${value + 1} · ${role}` : role };
  });
}

function Seating({ card, preferences: { players, seat, company }, change }: FieldsProps): VNode {
  return (
    <>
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
        choices={seatChoices(card, players)}
        value={seat}
        onChange={(index) =>
          change({ seat: index, company: company.filter((other) => other !== index) })
        }
      />
    </>
  );
}

function withoutDefaults(card: GameCard, setup: Setup): Setup {
  const isDefault = ([name, value]: [string, unknown]): boolean =>
    card.options().some(({ field, choices }) => field === name && choices[0].value === value);
  return Object.fromEntries(Object.entries(setup).filter((entry) => !isDefault(entry)));
}

function GameOptions({ card, preferences: { setup }, change }: FieldsProps): VNode {
  return (
    <>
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
    </>
  );
}

/** Which of the other seats people take, in a local game with bots. */
function OtherSeats({ card, preferences: { players, seat, company }, change }: FieldsProps): VNode {
  return (
    <>
      <h3 class="options-heading">{home().withBot}</h3>
      {seatChoices(card, players)
        .toSpliced(seat, 1)
        .map(({ value, label }) => (
          <Choice
            key={value}
            label={`${text().seat} ${label}`}
            choices={[
              { value: false, label: text().bot },
              { value: true, label: text().person },
            ]}
            value={company.includes(value)}
            onChange={(person) =>
              change({
                company: person ? [...company, value] : company.filter((other) => other !== value),
              })
            }
          />
        ))}
    </>
  );
}

function ClockChoice({ preferences: { clock }, change }: FieldsProps): VNode {
  return (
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
  );
}

function Visibility({ preferences: { listed }, change }: FieldsProps): VNode {
  return (
    <>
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
    </>
  );
}

export function Options({ onClose, ...fields }: FieldsProps & { onClose: () => void }): VNode {
  const { card, preferences, change } = fields;
  return (
    <Dialog title={text().optionsOf(card.title)} onClose={onClose}>
      <ClockChoice {...fields} />
      <Seating {...fields} />
      <GameOptions {...fields} />
      <Visibility {...fields} />
      {preferences.players > 2 && botLevelsOf(card).length > 0 && <OtherSeats {...fields} />}
      <div class="row">
        <button type="button" class="button" onClick={() => change(defaultPreferences(card))}>
          {text().reset}
        </button>
        <button type="button" class="button primary grow" onClick={onClose}>
          {common().done}
        </button>
      </div>
    </Dialog>
  );
}
