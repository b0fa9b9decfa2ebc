/**
 * The options in `setupData`: their choices and defaults, and the starting board that they give.
 */

import { type Parsed, unwrap } from '../parse';
import type { Problem } from '../traits';
import type { Cell, Sector } from './cells';
import {
  excerpt,
  makePosition,
  parsePosition,
  RING_COUNTS,
  type PositionProblem,
} from './notation';
import { victory, type Board } from './rules';

export const CHOICES = {
  legs: [1, 2],
  attackers: [7, 6, 5, 4],
  rings: RING_COUNTS,
  neutralLimit: [false, true],
  neutralLeap: [false, true],
} as const;
type Choice = keyof typeof CHOICES;

/** `setupData` with its defaults filled in. A `position` overrides `attackers`. */
export type RingoOptions = { -readonly [Field in Choice]: (typeof CHOICES)[Field][number] } & {
  position?: string;
};
export type RingoSetup = Partial<RingoOptions>;

export interface OptionProblem extends Problem<
  'setup-type' | 'unknown-option' | 'option-value' | 'rings-mismatch' | 'position-finished'
> {
  field?: string;
}
export type SetupProblem = OptionProblem | PositionProblem;

export const OPTION_NAMES: readonly string[] = [...Object.keys(CHOICES), 'position'];

export const DEFAULTS: RingoOptions = {
  legs: 1,
  attackers: 7,
  rings: 5,
  neutralLimit: false,
  neutralLeap: false,
};

const ATTACKER_SECTORS: Record<RingoOptions['attackers'], Sector[]> = {
  7: ['b', 'c', 'd', 'e', 'f', 'g', 'h'],
  6: ['b', 'c', 'd', 'f', 'g', 'h'],
  5: ['b', 'c', 'e', 'g', 'h'],
  4: ['b', 'd', 'f', 'h'],
};

export function parseSetup(setupData: unknown): Parsed<RingoOptions, SetupProblem> {
  const given = setupData ?? {};
  if (typeof given !== 'object' || Array.isArray(given)) {
    return refuse('setup-type', 'setupData must be an object of options');
  }
  const fields = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [field, value] of fields) {
    const problem = checkOption(field, value);
    if (problem) return problem;
  }
  const chosen: RingoSetup = Object.fromEntries(fields);
  if (chosen.position === undefined) return { value: { ...DEFAULTS, ...chosen } };

  const parsed = parsePosition(chosen.position);
  if ('error' in parsed) return parsed;
  const { board, rings } = parsed.value;
  if (chosen.rings !== undefined && chosen.rings !== rings) {
    const message = `rings is ${chosen.rings}, but the position has ${rings}`;
    return refuse('rings-mismatch', message, 'rings');
  }
  const options = { ...DEFAULTS, ...chosen, rings, position: makePosition(board, rings) };
  const won = victory(board, options);
  if (won) {
    const message = `Bad position: the ${won.winner} have already won (${won.reason})`;
    return refuse('position-finished', message, 'position');
  }
  return { value: options as RingoOptions };
}

/** The shortest `setupData` that gives these options. */
export function makeSetup(options: RingoOptions): RingoSetup {
  return Object.fromEntries(
    Object.entries(options).filter(([field, value]) => value !== DEFAULTS[field as Choice]),
  );
}

/** The board on which each leg starts. */
export function startingBoard(options: RingoOptions): Board {
  if (options.position === undefined) {
    const attackers = ATTACKER_SECTORS[options.attackers].map(
      (sector): Cell => `${sector}${options.rings}`,
    );
    return { attackers, defenders: ['b1', 'd1', 'f1', 'h1'], castle: 0, toMove: 'attackers' };
  }
  return unwrap(parsePosition(options.position)).board;
}

function checkOption(field: string, value: unknown): { error: OptionProblem } | undefined {
  if (!OPTION_NAMES.includes(field)) {
    const message = `Unknown option "${excerpt(field)}": the options are ${OPTION_NAMES.join(', ')}`;
    return refuse('unknown-option', message, excerpt(field));
  }
  if (field === 'position') {
    if (typeof value === 'string') return undefined;
    return refuse('option-value', 'position must be text', field);
  }
  const values: readonly unknown[] = CHOICES[field as Choice];
  if (values.includes(value)) return undefined;
  const found = describeValue(value);
  return refuse(
    'option-value',
    `${field} must be one of ${values.join(', ')}, not ${found}`,
    field,
  );
}

/** An array or object is only named, since it may be too large or too deep to write out. */
function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(excerpt(value));
  if (typeof value === 'number' || typeof value === 'boolean' || value === null) return `${value}`;
  return Array.isArray(value) ? 'an array' : `a value of type ${typeof value}`;
}

function refuse(
  code: OptionProblem['code'],
  message: string,
  field?: string,
): { error: OptionProblem } {
  return { error: { code, message, field } };
}
