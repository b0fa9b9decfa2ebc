// What a move or an event is called, in the author's words or else in plain ones.

import { HIDDEN_NAME } from '../../games/secrets';
import type { Move, Position } from '../../games/traits';
import type { Step } from '../../protocol/record';
import type { GameWords, Words } from '../../protocol/site';
import { text } from './text';
import { inLanguage } from './words';

/** The fields by which an object, such as a card, is known to players. */
const NAMING_FIELDS = ['name', 'title', 'label', 'displayName'];

/** A list or an object with more values than this says nothing at a glance. */
const MAX_VALUES = 4;

/** Longer text, such as an id, is left out unless it has several words. */
const MAX_WORD_LENGTH = 20;

/** `buyEst`, `BuyEst` and `BUY_EST` all become "buy est". */
function inWords(name: string): string {
  return name
    .split(/[_\s-]+|(?<=\p{Ll})(?=[\p{Lu}\d])/u)
    .join(' ')
    .toLowerCase();
}

/** Empty for a value that has no short form. */
function writeValue(value: unknown, depth = 0): string {
  if (typeof value === 'boolean') return value ? text().yes : text().no;
  if (typeof value === 'number') return `${Number(value.toFixed(2))}`;
  if (typeof value === 'string')
    return value.length > MAX_WORD_LENGTH && !value.includes(' ') ? '' : value;
  if (typeof value !== 'object' || value === null || depth > 1) return '';
  const fields = value as Record<string, unknown>;
  // Boards pass `matchData` to a move so that it knows the players' names.
  if ('isConnected' in fields) return '';
  const name = NAMING_FIELDS.map((field) => fields[field]).find((own) => typeof own === 'string');
  if (name) return writeValue(name);
  const shown = Object.entries(fields).filter(([field]) => !field.startsWith('_'));
  return shown.length > MAX_VALUES
    ? ''
    : writeValues(
        shown.map(([, each]) => each),
        depth + 1,
      );
}

function writeValues(values: unknown[], depth = 0): string {
  const written = values.map((value) => writeValue(value, depth)).filter(Boolean);
  return written.join(depth === 0 ? ', ' : ' ');
}

function plainWords({ name, args }: Move): string {
  return name === HIDDEN_NAME
    ? text().secretChoice
    : `${inWords(name)} ${writeValues(args)}`.trim();
}

/** Nothing if the author's function gives nothing, or fails, as it may on a view without its secrets. */
export function authorsWords(say: () => Words | undefined): string | undefined {
  try {
    return inLanguage(say() ?? '') || undefined;
  } catch (error) {
    console.error(error);
    return undefined;
  }
}

/** What was done at a step, without who did it. Both steps are in the reader's view. */
export function describePlay(
  moves: GameWords['moves'] = {},
  step: Pick<Step, 'move' | 'event' | 'redact'>,
  before?: Position,
): string {
  const play = step.move ?? step.event;
  if (!play) return '';
  const { name, args, playerID } = play;
  const given = Object.hasOwn(moves, name) ? moves[name] : undefined;
  const said = authorsWords(() => {
    if (typeof given !== 'function') return given;
    const lacksArguments = step.redact && args.length === 0 && given.length > 1;
    if (!before || lacksArguments) return undefined;
    return given({ G: before.G as never, ctx: before.ctx, playerID }, ...(args as never[]));
  });
  return said ?? (step.event && text().events[name]) ?? plainWords(play);
}
