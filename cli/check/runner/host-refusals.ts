// Warns of plays that the rules take, but that a host would refuse from a player.

import type { PlayerID, State } from 'boardgame.io';
import { describeClosedEvent } from '../../../games/events';
import { awaitedSeats } from '../../../protocol/awaited';
import { keepsRole, onlyAdds } from '../../../protocol/crossing';
import type { Play } from '../jobs';
import type { Report } from './issues';
import { parseState, type Rules } from './rules';

export function checkEvent({ game }: Rules, play: Play, report: Report): void {
  if (play.type !== 'event' || game.allowsEvent(play)) return;
  const message = `ai.enumerate lists an event, but players ${describeClosedEvent(play)}`;
  report({ kind: 'warning', id: `event ${play.name}`, message });
}

/** `play` has led from one state to the other. Another seat's move may have been on its way meanwhile. */
export function checkCrossing(
  rules: Rules,
  from: string,
  to: string,
  play: Play,
  report: Report,
): void {
  if (from.includes('"activePlayers":null')) return;
  const [before, after] = [from, to].map(parseState);
  const {
    written,
    rules: { moveNames, flow },
  } = rules.game;
  const seenBy = (seat: PlayerID, state: State): State => parseState(rules.view(state, seat));
  try {
    for (const seat of awaitedSeats(written, before)) {
      if (seat === play.playerID || !keepsRole(before.ctx, after.ctx, seat)) continue;
      if (onlyAdds(seenBy(seat, before), seenBy(seat, after))) continue;
      const refused = moveNames.filter((name) => {
        const move = flow.getMove(after.ctx, name, seat);
        return move && !(typeof move === 'object' && move.ignoreStaleStateID);
      });
      if (refused.length === 0) continue;
      const message =
        `${play.name} changes what another seat sees while that seat is to move, so a move that crosses it is ` +
        `refused. If ${refused.join(', ')} would mean the same anyway, set ignoreStaleStateID: true`;
      report({ kind: 'warning', id: `crossing ${play.name}`, message });
    }
  } catch {
    // A view that throws is a fault of its own.
  }
}
