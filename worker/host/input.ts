// Checks of what the host is sent: JSON, names, a seat's data and keys. Each throws `Refused`.

import * as v from 'valibot';
import { asJson, byteLength, nestsWithin } from '../../protocol/json';
import { lengthOf, type Limits } from '../../protocol/limits';
import { storedName } from '../../protocol/names';
import type { RefusalCode } from '../../protocol/refusals';
import { Refused } from './refused';

export function tooLarge({ messageBytes }: Limits): Refused {
  return new Refused('too-large', `A message may have at most ${messageBytes} bytes`);
}

/** A text that is plainly too long is not measured. */
export function checkSize(text: string, limits: Limits): void {
  const { messageBytes } = limits;
  if (text.length > messageBytes || byteLength(text) > messageBytes) throw tooLarge(limits);
}

export function parseJson(text: string, { nesting }: Limits): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may hold credentials.
    throw new Refused('malformed', 'That is not valid JSON');
  }
  if (nestsWithin(value, nesting)) return value;
  throw new Refused('too-deep', `JSON may nest at most ${nesting} levels deep`);
}

/** A socket's message as JSON, within the limits on size and nesting. */
export function parseMessage(message: string | ArrayBuffer, limits: Limits): unknown {
  if (typeof message !== 'string') throw new Refused('malformed', 'Messages are text, not binary');
  checkSize(message, limits);
  return parseJson(message, limits);
}

/**
 * Checks `input` against a schema. A refusal names the field at fault, but never quotes its value.
 */
export function validate<Value>(
  schema: v.GenericSchema<unknown, Value>,
  input: unknown,
  code: RefusalCode,
  name: string,
): Value {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = [name, v.getDotPath(issue)].filter(Boolean).join('.');
  if (issue.expected === 'never') throw new Refused(code, `There is no field ${field}`);
  if (issue.input === undefined) throw new Refused(code, `${field} is required`);
  throw new Refused(code, `${field} must be ${issue.expected ?? 'a whole number'}`);
}

/** A player's name as it is stored. */
export function checkName(name: unknown, field: string, { nameLength }: Limits): string {
  if (typeof name !== 'string') {
    const message = `${field} must be a string, got ${typeof name}`;
    throw new Refused('malformed', message, { status: 403 });
  }
  const stored = storedName(name);
  if (stored === '') throw new Refused('name-required', `${field} is required`);
  if (lengthOf(name) <= nameLength) return stored;
  throw new Refused('name-too-long', `${field} may have at most ${nameLength} characters`);
}

/** A seat's data or a match's tag, as it is stored. Both are in the header, which has to stay small. */
export function checkData(given: unknown, what: string, { seatDataBytes }: Limits): unknown {
  const { data } = asJson({ data: given });
  if (byteLength(JSON.stringify(data) ?? '') <= seatDataBytes) return data;
  throw new Refused('too-large', `${what} may have at most ${seatDataBytes} bytes`);
}

/** A key stands for a match's id or a seat's credentials, so two people must never think of one. */
const SHORTEST_KEY = 16;

export function checkIdempotencyKey(key: string | undefined, field: string): string | undefined {
  if (key === undefined || key.length >= SHORTEST_KEY) return key;
  const message = `${field} must be random and have at least ${SHORTEST_KEY} characters, as a UUID does`;
  throw new Refused('malformed', message);
}
