// What each seat is shown and may play: calls `playerView` and `ai.enumerate`, and reads their answers.

import type { PlayerID } from 'boardgame.io';
import * as v from 'valibot';
import { readListed } from '../../../games/listed';
import { seatsOf } from '../../../games/traits';
import { asJson } from '../../../protocol/json';
import { callKey, describeCall, type Issue, type Play } from '../jobs';
import { show, thrown, type Report } from './issues';
import { parseState, type Rules, type Viewed } from './rules';
import { findDifference } from './values';

/** Makes the view of every seat and of a spectator. One that throws is left out. */
export function checkViews(rules: Rules, json: string, report: Report): Viewed {
  const { ctx } = parseState(json);
  const views: Viewed['views'] = new Map();
  for (const viewer of rules.game.hasSecrets ? [...seatsOf(ctx), null] : []) {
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
  return { json, ctx, views };
}

const args = v.optional(v.unknown());

/** The three shapes that boardgame.io's bots take. */
const ITEM = v.union([
  v.object({ type: v.string(), payload: v.object({ type: v.string(), args }) }),
  v.object({ move: v.string(), args }),
  v.object({ event: v.string(), args }),
]);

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
      plays.push({ ...asJson(readListed(parsed.output)), playerID: seat });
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
  { json, views }: Viewed,
  seat: PlayerID,
  report: Report,
): Play[] | undefined {
  const whole = list(rules, json, seat);
  const seen = views.has(seat) ? list(rules, views.get(seat)!, seat) : whole;
  if (Array.isArray(whole) && whole.length > 0) {
    // No bot reads the list of `--moves`.
    const trouble = seen !== whole && !rules.bundle.listing && botTrouble(rules, json, whole, seen);
    if (trouble) report(trouble);
    return whole;
  }
  if (Array.isArray(seen) && seen.length > 0) return seen;
  if (Array.isArray(whole)) return whole;
  if (Array.isArray(seen)) return seen;
  report(whole);
  return undefined;
}
