// Reads the `about` export of an author's file.

import * as v from 'valibot';
import { choiceProblem, presetsProblem } from '../../protocol/preset-problems';
import type { Words } from '../../protocol/site';
import { UsageError } from '../usage';

/** Parameters that the address of a local game already has. */
const RESERVED_FIELDS = ['mode', 'level', 'seat', 'players', 'position', 'saved', 'debug'];

export const text = v.pipe(v.string(), v.trim(), v.nonEmpty('It is empty'));
export const words = v.union(
  [text, v.strictObject({ en: text, it: text })],
  'It must be text, or { en, it }',
);
const value = v.union([text, v.pipe(v.number(), v.finite()), v.boolean()]);

const wordFunction = v.custom<() => Words>(
  (given) => typeof given === 'function',
  'It must be a function',
);

const choice = v.union(
  [
    v.strictObject({ value, label: words }),
    v.pipe(
      value,
      v.transform((given) => ({ value: given, label: String(given) })),
    ),
  ],
  'It must be text, a number, true or false, or { value, label }',
);

const option = v.strictObject({
  field: v.pipe(
    v.string(),
    v.regex(/^[a-z](\w*[a-z\d])?$/i, 'It must be a name of letters and digits'),
    v.notValues(RESERVED_FIELDS, `It cannot be any of ${RESERVED_FIELDS.join(', ')}`),
  ),
  label: words,
  choices: v.pipe(v.array(choice), v.nonEmpty('It is empty')),
});

const minutes = v.pipe(v.number(), v.finite(), v.gtValue(0, 'It must be a number above 0'));
const chosen = v.optional(v.record(v.string(), value), {});
const seat = v.pipe(v.number(), v.integer(), v.minValue(0));

const preset = v.strictObject({
  label: words,
  help: words,
  minutes,
  setup: chosen,
});

const strongerSeat = v.union(
  [
    v.array(v.strictObject({ seat, when: chosen })),
    v.pipe(
      seat,
      v.transform((given) => [{ seat: given, when: {} }]),
    ),
  ],
  'It must be a seat, counted from 0, or a list of { seat, when }',
);

const aboutSchema = v.strictObject({
  title: v.optional(text),
  blurb: v.optional(words),
  picture: v.optional(
    v.pipe(text, v.regex(/^\/[^/]/, 'It must be a file of the site, such as /go.png')),
  ),
  rules: v.optional(words),
  goal: v.optional(
    v.union([words, v.array(words)], 'It must be text, { en, it } or a list of those'),
  ),
  players: v.optional(
    v.pipe(v.array(v.pipe(v.number(), v.integer(), v.minValue(1))), v.nonEmpty('It is empty')),
  ),
  seats: v.optional(v.array(words), []),
  options: v.optional(v.array(option), []),
  presets: v.optional(v.array(preset), []),
  minutes: v.optional(minutes),
  strongerSeat: v.optional(strongerSeat, []),
  setupData: v.optional(v.record(v.string(), v.unknown())),
  moves: v.optional(
    v.record(
      v.string(),
      v.union([words, wordFunction], 'It must be text, { en, it } or a function'),
    ),
  ),
  result: v.optional(wordFunction),
});

export type GivenAbout = v.InferOutput<typeof aboutSchema>;

/** Reads what an author wrote. An error gives the path of the wrong field, from `name`. */
export function parseGiven<Value>(
  schema: v.GenericSchema<unknown, Value>,
  input: unknown,
  name: string,
): Value {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = [name, v.getDotPath(issue)].filter(Boolean).join('.');
  if (issue.expected === 'never')
    throw new UsageError(`${path} is not a field that the site reads.`);
  if (issue.input === undefined) throw new UsageError(`${path} is missing.`);
  throw new UsageError(`${path} is wrong. ${issue.message}.`);
}

/** A page gets these by importing the game's file, and the rest of `about` as JSON. */
export function hasWordFunctions({ moves, result }: { moves?: object; result?: unknown }): boolean {
  return [result, ...Object.values(moves ?? {})].some((each) => typeof each === 'function');
}

/** The file's `about`, under the config's. Its `setupData` has every option at its default. */
export function readAbout(exported: { about?: unknown }, configured?: object): GivenAbout {
  if (configured && hasWordFunctions(configured)) {
    throw new UsageError(
      "A function in about cannot be in the config, which no page runs. Export it from the game's file: export const about = { … }",
    );
  }
  const given = configured ? { ...Object(exported.about), ...configured } : exported.about;
  const about = parseGiven(aboutSchema, given ?? {}, 'about');
  const problem = [
    presetsProblem(about.options, about.presets),
    ...about.strongerSeat.map(({ when }, index) =>
      choiceProblem(about.options, `strongerSeat.${index}.when`, when),
    ),
  ].find(Boolean);
  if (problem) throw new UsageError(`about.${problem}`);
  if (about.options.length === 0) return about;
  const defaults = about.options.map(({ field, choices }) => [field, choices[0].value]);
  return { ...about, setupData: { ...about.setupData, ...Object.fromEntries(defaults) } };
}
