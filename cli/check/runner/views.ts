import type { Ctx, PlayerID } from 'boardgame.io';
import { findDifference } from './difference';
import { thrown, type Report } from './issues';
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
      report({ kind: 'view', id: 'changes', message });
    } catch (error) {
      report(thrown('view', subject, error));
    }
  }
  return views;
}
