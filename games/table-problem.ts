// Checks what a game's `table` says of actions and fallbacks, which no compiler has checked in a game
// that is written in JavaScript. A mistake would otherwise show only once somebody's time is up.

import type { Game } from 'boardgame.io';
import * as v from 'valibot';
import { EVENT_NAMES, PASSING_EVENTS } from './events';
import { describeLevels, offersLevel } from './offered-levels';
import { ACTION_NAMES, type TableTraits } from './traits';

const args = v.optional(v.array(v.unknown()));
const fallbackSchema = v.union([
  v.picklist(['end', 'bot']),
  v.object({ move: v.string(), args }),
  v.object({ event: v.string(), args }),
  v.function(),
]);

/** What of the game and its host the fields depend on. */
interface Means extends Pick<Game, 'validateSetupData'> {
  moveNames: string[];
  botLevels: number[];
}

const FALLBACK_FIELDS = ['onTimeout', 'onResign', 'onLeave'] as const;

function fallbackProblem(
  table: TableTraits,
  field: (typeof FALLBACK_FIELDS)[number],
  { moveNames, botLevels }: Means,
): string | undefined {
  const fallback = table[field];
  if (fallback === undefined) return undefined;
  if (!v.is(fallbackSchema, fallback)) {
    return `table.${field} must be 'end', 'bot', { move, args }, { event, args } or a function`;
  }
  if (fallback === 'bot') {
    if (botLevels.length === 0) {
      return `table.${field} is 'bot', but the host has no bot for the game: see createHost's bots`;
    }
    const { botLevel = botLevels[0] } = table;
    return offersLevel(botLevels, botLevel)
      ? undefined
      : `table.botLevel must be one of ${describeLevels(botLevels)}`;
  }
  if (typeof fallback !== 'object') return undefined;
  const [kind, name, known] =
    'move' in fallback
      ? ['move', fallback.move, moveNames]
      : ['event', fallback.event, EVENT_NAMES];
  return known.some((other) => other === name)
    ? undefined
    : `table.${field} names the ${kind} "${name}", which does not exist`;
}

/** The first mistake, in English. Nothing if there is none. */
export function tableProblem(table: TableTraits, means: Means): string | undefined {
  // Any other field may be the game's own.
  for (const key of Object.keys(table)) {
    const meant = FALLBACK_FIELDS.find((field) => field.toLowerCase() === key.toLowerCase());
    if (meant && meant !== key) return `table.${key} must be written ${meant}`;
  }
  if (!v.is(v.optional(v.array(v.picklist(ACTION_NAMES))), table.actions)) {
    return `table.actions must be a list of some of ${ACTION_NAMES.join(', ')}`;
  }
  if (!v.is(v.optional(v.array(v.picklist(PASSING_EVENTS))), table.plainEvents)) {
    return `table.plainEvents must be a list of some of ${PASSING_EVENTS.join(', ')}`;
  }
  const notFunction = (['eliminated', 'awaited'] as const).find(
    (field) => !['function', 'undefined'].includes(typeof table[field]),
  );
  if (notFunction) return `table.${notFunction} must be a function that returns a list of seats`;
  if (!['function', 'undefined'].includes(typeof table.scores)) {
    return 'table.scores must be a function of G that returns a number for each seat';
  }
  const { leaveMove, tournamentSetup } = table;
  if (leaveMove !== undefined && !means.moveNames.includes(leaveMove)) {
    return `table.leaveMove names the move "${leaveMove}", which does not exist`;
  }
  const refusal = tournamentSetup !== undefined && means.validateSetupData?.(tournamentSetup, 2);
  if (refusal) return `table.tournamentSetup is refused by validateSetupData: ${refusal}`;
  return FALLBACK_FIELDS.map((field) => fallbackProblem(table, field, means)).find(Boolean);
}
