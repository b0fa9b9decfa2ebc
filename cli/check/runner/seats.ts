// What each seat is shown and may play: calls `playerView` and `ai.enumerate`, and reads their answers.

import type { Ctx, PlayerID } from 'boardgame.io';
import * as v from 'valibot';
import { asJson } from '../../../protocol/json';
import { callKey, describeCall, type Issue, type Play } from '../jobs';
import { findDifference } from './values';
import { show, thrown, type Report } from './issues';
import { parseState, type Rules } from './rules';

/** Each viewer's view as JSON, if it could be made. A spectator is `null`. */
export type Views = Map<PlayerID | null, string>;

/** Makes the view of every seat and of a spectator. A game without secrets has none. */
export function checkViews(rules: Rules, json: string, ctx: Ctx, report: Report): Views {
  const views: Views = new Map();
  if (!rules.game.hasSecrets) return views;

  const seats = Array.from({ length: ctx.numPlayers }, (_, seat) => `${seat}`);
  for (const viewer of [...seats, null]) {
    const subject = `playerView for ${viewer ? `seat ${viewer}` : 'a spectator (playerID null)'}`;
    const state = parseState(json);
    try {
      views.set(viewer, rules.view(state, viewer));
      const change = JSON.stringify(state) !== json && findDifference(parseState(json), state);
      if (!change) continue;
      const message = `${subject} changes ${change.path} in the match itself. Change a copy instead.`;
      report({ kind: 'view', id: 'changes', message, isCertain: true });
    } catch (error) {
      // The host takes this for a game without spectators, which its author may well intend.
      report(thrown(viewer === null ? 'warning' : 'view', subject, error));
    }
  }
  return views;
}

const args = v.optional(v.unknown());

/** The three shapes that boardgame.io's bots take. */
const ITEM = v.union([
  v.object({ type: v.string(), payload: v.object({ type: v.string(), args }) }),
  v.object({ move: v.string(), args }),
  v.object({ event: v.string(), args }),
]);

function playOf(item: v.InferOutput<typeof ITEM>, playerID: PlayerID): Play {
  const make = (type: Play['type'], name: string, given: unknown = []): Play => ({
    type,
    name,
    args: asJson(Array.isArray(given) ? given : [given]),
    playerID,
  });
  if ('move' in item) return make('move', item.move, item.args);
  if ('event' in item) return make('event', item.event, item.args);
  return make(item.type === 'GAME_EVENT' ? 'event' : 'move', item.payload.type, item.payload.args);
}

function list(rules: Rules, json: string, seat: PlayerID): Play[] | Issue {
  const subject = `ai.enumerate for seat ${seat}`;
  const malformed = (text: string): Issue => ({
    kind: 'enumerate',
    id: 'malformed',
    message: `${subject} ${text}. It must return a list of { move, args } or { event, args }.`,
  });
  try {
    const items = rules.enumerate(json, seat);
    if (!Array.isArray(items)) return malformed(`returns ${show(items)}`);
    const plays: Play[] = [];
    for (const item of items) {
      const parsed = v.safeParse(ITEM, item);
      if (!parsed.success) return malformed(`lists ${show(item)}`);
      plays.push(playOf(parsed.output, seat));
    }
    return plays;
  } catch (error) {
    return thrown('enumerate', subject, error);
  }
}

/** What would stop one of the host's bots, which are given only their seat's view. */
function botTrouble(rules: Rules, json: string, whole: Play[], seen: Play[] | Issue): Issue | void {
  const warning = (text: string, stack?: string): Issue => ({
    kind: 'warning',
    id: 'bot view',
    message: `A bot on the host sees only its seat's view. Given that, ${text}`,
    stack,
  });
  if (!Array.isArray(seen)) return warning(seen.message, seen.stack);
  if (seen.length === 0) return warning('ai.enumerate lists no move, though there are some');

  const known = new Set(whole.map(callKey));
  const extra = seen.find((play) => !known.has(callKey(play)));
  if (extra && rules.play(json, extra).type !== 'state') {
    return warning(`ai.enumerate lists ${describeCall(extra)}, which fails`);
  }
}

/**
 * The plays of a seat, or nothing if `enumerate` fails. boardgame.io's bots give it the whole state
 * and the host's give it the seat's `view`, so one that works on either of them has no fault.
 */
export function listPlays(
  rules: Rules,
  { json, view }: { json: string; view?: string },
  seat: PlayerID,
  report: Report,
): Play[] | undefined {
  const whole = list(rules, json, seat);
  const seen = view === undefined ? whole : list(rules, view, seat);
  if (Array.isArray(whole) && whole.length > 0) {
    const trouble = seen !== whole && rules.listsForBots && botTrouble(rules, json, whole, seen);
    if (trouble) report(trouble);
    return whole;
  }
  if (Array.isArray(seen) && seen.length > 0) return seen;
  if (Array.isArray(whole)) return whole;
  if (Array.isArray(seen)) return seen;
  report(whole);
  return undefined;
}
