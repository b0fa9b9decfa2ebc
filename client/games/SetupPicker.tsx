/** The controls with which a match is set up, for any dialog that starts one. */
import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { presetsProblem } from '../../protocol/preset-problems';
import { changedOptions, setupKey } from '../../protocol/presets';
import type { TimeControl } from '../../protocol/table';
import { Button } from '../ui/Button';
import { Choice } from '../ui/Choice';
import { translated } from '../ui/language';
import { useLoaded } from '../ui/use-loaded';
import type { GameCard, Setup } from './contract';
import { describeClock } from './describe';
import { minutesOf } from './presets';
import './setup-picker.css';

const text = translated(
  {
    presets: 'Kind of match',
    usual: 'The usual rules',
    backToUsual: 'Back to the usual rules',
    length: (minutes: number) => `about ${minutes} min`,
    more: 'More options',
    clock: 'Clock',
    noClock: 'None',
  },
  {
    presets: 'Tipo di partita',
    usual: 'Le regole solite',
    backToUsual: 'Torna alle regole solite',
    length: (minutes) => `circa ${minutes} min`,
    more: 'Altre opzioni',
    clock: 'Orologio',
    noClock: 'Nessuno',
  },
);

const CLOCKS: TimeControl[] = [
  { kind: 'bank', seconds: 60, increment: 0 },
  { kind: 'bank', seconds: 180, increment: 2 },
  { kind: 'bank', seconds: 300, increment: 5 },
  { kind: 'bank', seconds: 900, increment: 10 },
  { kind: 'move', seconds: 15 },
  { kind: 'move', seconds: 60 },
  { kind: 'move', seconds: 86_400 },
  { kind: 'move', seconds: 3 * 86_400 },
];

interface ClockChoiceProps {
  value: TimeControl | undefined;
  help?: string;
  onChange: (clock: TimeControl | undefined) => void;
}

export function ClockChoice({ value, help, onChange }: ClockChoiceProps): VNode {
  return (
    <Choice<TimeControl | undefined>
      label={text().clock}
      help={help}
      choices={[
        { value: undefined, label: text().noClock },
        ...CLOCKS.map((clock) => ({ value: clock, label: describeClock(clock) })),
      ]}
      value={value && CLOCKS.find((clock) => describeClock(clock) === describeClock(value))}
      onChange={onChange}
    />
  );
}

interface SetupPickerProps {
  card: GameCard;
  /** The options that are not at their default. */
  setup: Setup;
  onChange: (setup: Setup) => void;
  /** Whether a setup may be chosen here, as for a given number of players. */
  allows?: (setup: Setup) => boolean;
  /** A choice that stays in view, under the presets. */
  unfolded?: ComponentChildren;
  /** Further choices, which fold away with the game's options. */
  children?: ComponentChildren;
}

/** A game's presets, and its options folded under them. They start unfolded if no preset fits. */
export function SetupPicker(props: SetupPickerProps): VNode {
  const { card, setup, onChange, allows = () => true, unfolded, children } = props;
  const name = useId();
  const options = card.options();
  const { value: loaded } = useLoaded(async () => card.loadHelp?.());
  const given = card.presets?.() ?? [];
  const problem = presetsProblem(options, given);
  const presets =
    given.length > 1 && !problem ? given.filter((each) => allows(each.setup ?? {})) : [];
  const picked = presets.find((each) => setupKey(options, each.setup) === setupKey(options, setup));
  const isUsual = setupKey(options, setup) === setupKey(options);
  const [startsOpen] = useState(presets.length > 0 ? !picked : !isUsual);
  const applying = options.filter(({ appliesTo }) => appliesTo?.(setup) !== false);
  const minutes = minutesOf(card, {});
  const choose = (chosen?: Setup): void => onChange(changedOptions(options, chosen));
  return (
    <>
      {problem && <p class="error">{`${card.name}’s card: ${problem}`}</p>}
      {presets.length === 0 ? (
        <p class="usual-rules row">
          {isUsual ? (
            text().usual + (minutes ? ` · ${text().length(minutes)}` : '')
          ) : (
            <Button look="grow" label={text().backToUsual} onClick={() => choose()} />
          )}
        </p>
      ) : (
        <div class="presets stack" role="radiogroup" aria-label={text().presets}>
          {presets.map((preset) => (
            <label key={preset.label}>
              <input
                type="radio"
                name={name}
                checked={preset === picked}
                onChange={() => choose(preset.setup)}
              />
              <strong>{preset.label}</strong>{' '}
              <small class="soft">{text().length(preset.minutes)}</small>{' '}
              <span class="soft">{preset.help}</span>
            </label>
          ))}
        </div>
      )}
      {unfolded}
      {(options.length > 0 || children) && (
        <details class="more-options" open={startsOpen}>
          <summary>{text().more}</summary>
          <div class="stack">
            {children}
            {applying.map(({ field, label, help, choices }) => (
              <Choice
                key={field}
                label={label}
                help={help ?? loaded?.help()[field]}
                choices={choices.filter(({ value }) => allows({ ...setup, [field]: value }))}
                value={setup[field] ?? choices[0].value}
                onChange={(value) => {
                  const along = choices.find((choice) => choice.value === value)?.along;
                  choose({ ...setup, ...along, [field]: value });
                }}
              />
            ))}
          </div>
        </details>
      )}
    </>
  );
}
