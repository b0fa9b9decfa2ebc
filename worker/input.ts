import * as v from 'valibot';
import type { Limits } from '../protocol/limits';
import type { RefusalCode } from '../protocol/refusals';
import { Refused } from './refused';

export type Body = Record<string, unknown>;

function tooLarge({ messageBytes }: Limits): Refused {
  return new Refused('too-large', `A message may have at most ${messageBytes} bytes`);
}

function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((member) => nestsWithin(member, levels - 1));
}

function parseJson(text: string, { nesting }: Limits): unknown {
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

export function readMessage(message: string | ArrayBuffer, limits: Limits): unknown {
  if (typeof message !== 'string') throw new Refused('malformed', 'Messages are text, not binary');
  const { messageBytes } = limits;
  if (message.length > messageBytes) throw tooLarge(limits);
  // A UTF-16 unit is at most three bytes, so a short message needs no measuring.
  const mayBeOver = message.length * 3 > messageBytes;
  if (mayBeOver && new TextEncoder().encode(message).length > messageBytes) throw tooLarge(limits);
  return parseJson(message, limits);
}

/** Stops reading at the limit, whatever length the request declares. */
async function readText(request: Request, limits: Limits): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  for await (const chunk of request.body ?? []) {
    bytes += chunk.byteLength;
    if (bytes > limits.messageBytes) throw tooLarge(limits);
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

/** JSON or a form, as the stock server takes; also JSON that `curl -d` labelled as a form. */
export async function readBody(request: Request, limits: Limits): Promise<Body> {
  const text = (await readText(request, limits)).trim();
  const isForm = request.headers.get('Content-Type')?.includes('x-www-form-urlencoded');
  if (text === '' || (isForm && !text.startsWith('{'))) {
    return Object.fromEntries(new URLSearchParams(text));
  }
  const body = parseJson(text, limits);
  if (typeof body === 'object' && body !== null) return body as Body;
  throw new Refused('malformed', 'The body must be a JSON object');
}

/** The message names the field and what it should be, and never repeats what was sent. */
export function conform<Value>(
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
