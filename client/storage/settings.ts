import { signal, type ReadonlySignal } from '@preact/signals';
import type { GenericSchema } from 'valibot';
import { readEntry, writeEntry } from './entries';

/** A choice that the browser remembers: its present value, and a function that changes it. */
export function storedSetting<Value>(
  key: string,
  schema: GenericSchema<unknown, Value>,
  initial: NoInfer<Value>,
): [ReadonlySignal<Value>, (choice: Value) => void] {
  const setting = signal(readEntry(key, schema) ?? initial);
  function choose(choice: Value): void {
    setting.value = choice;
    writeEntry(key, choice);
  }
  return [setting, choose];
}
