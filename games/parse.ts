import * as v from 'valibot';
import type { Problem } from './traits';

/** Input read into its type, or the reason that it was refused. */
export type Parsed<Value, Failure = Problem> = { value: Value } | { error: Failure };

/** The value of input that was expected to be right. A refusal is thrown. */
export function unwrap<Value>(parsed: Parsed<Value>): Value {
  if ('error' in parsed) throw new Error(parsed.error.message);
  return parsed.value;
}

/** A field that is missing or out of bounds. */
export interface FieldProblem extends Problem<'bad-field'> {
  /** Its path, such as `options.rings`. Empty when the whole value is wrong. */
  field: string;
}

export function badField(field: string): { error: FieldProblem } {
  const message = `${field || 'The value'} is missing or wrong`;
  return { error: { code: 'bad-field', message, field } };
}

/** Reads input by a schema, and names the first field that does not fit. */
export function parseWith<Value>(
  schema: v.GenericSchema<unknown, Value>,
  input: unknown,
): Parsed<Value, FieldProblem> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  return result.success ? { value: result.output } : badField(v.getDotPath(result.issues[0]) ?? '');
}

/** A schema for the whole numbers from `least` to `most`. */
export function integerIn(least: number, most: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}
