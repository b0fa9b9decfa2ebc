import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface ChoiceProps<Value> {
  label: string;
  help?: string;
  choices: readonly { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** Radio buttons drawn as one segmented bar. */
export function Choice<Value>({
  label,
  help,
  choices,
  value,
  onChange,
}: ChoiceProps<Value>): VNode {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div class="choice-values">
        {choices.map((choice) => (
          <label key={choice.label}>
            <input
              type="radio"
              name={name}
              checked={choice.value === value}
              onChange={() => onChange(choice.value)}
            />
            {choice.label}
          </label>
        ))}
      </div>
      {help && <p class="soft">{help}</p>}
    </fieldset>
  );
}
