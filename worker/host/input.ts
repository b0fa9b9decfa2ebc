// Parsing of untrusted JSON, shared by request bodies and socket messages. Each throws `Refused`.

import * as v from 'valibot';
import { nestsWithin } from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import type { RefusalCode } from '../../protocol/refusals';
import { Refused } from './refused';

export function tooLarge({ messageBytes }: Limits): Refused {
  return new Refused('too-large', `A message may have at most ${messageBytes} bytes`);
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
  const { messageBytes } = limits;
  if (message.length > messageBytes) throw tooLarge(limits);
  // A UTF-16 unit is at most three bytes, so a short message needs no measuring.
  const mayBeOver = message.length * 3 > messageBytes;
  if (mayBeOver && new TextEncoder().encode(message).length > messageBytes) throw tooLarge(limits);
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
  if (issue.input === undefined) throw new Refused(code, `${field} is required`);
  throw new Refused(code, `${field} must be ${issue.expected ?? 'a whole number'}`);
}
