// Calls an author's `onMove` and `onGameOver` for one match. A hook that fails is logged, and play
// goes on.

import { readOutcome } from '../../../../games/outcome';
import { winnersOf } from '../../../../games/traits';
import { asJson } from '../../../../protocol/json';
import { outOf } from '../../../../protocol/table';
import { callHook, HOOK_TIMEOUT_MS, type GameOverEvent } from '../../hooks';
import { logGameError } from '../../log';
import { randomText } from '../../secrets';
import { DAY_MS } from '../core/schedule';
import { playOf } from '../core/export';
import type { MatchState } from '../core/model';
import { endsMatch } from './events';
import type { Room } from './room';

/** Each hook is given a copy of its event, so that it cannot change the match or a later try. */
export function attachHooks(room: Room): void {
  const { hooks, env, limits } = room.settings;
  const { onMove, onGameOver } = hooks;
  if (onMove) {
    room.onCommit(async ({ before, after: { header, step } }) => {
      const { G, ctx, _stateID: stateID } = step.state;
      const play = before && stateID > before.step.state._stateID && playOf(step);
      if (!play) return;
      const { matchID, gameName, tag } = header;
      const { standIn } = step.link;
      const event = asJson({ matchID, gameName, tag, ...play, standIn, stateID, G, ctx });
      await callHook('onMove', matchID, () => onMove(event, env));
    });
  }
  if (onGameOver) {
    const endings = room.outbox.add<GameOverEvent>({
      name: 'onGameOver',
      deliver: async ({ message }) => onGameOver(asJson(message), env),
      onFailure: (error) => logGameError('hook', room.matchID, error, { hook: 'onGameOver' }),
      timeoutMs: HOOK_TIMEOUT_MS,
      giveUpAfterMs: limits.idleDays * DAY_MS,
    });
    room.onCommit((event) => {
      // A key of its own, since a later match with the same id may end while this one is owed.
      if (endsMatch(event)) void endings.send(randomText(), asJson(gameOverEventOf(event.after)));
    });
  }
}

function gameOverEventOf(match: MatchState): GameOverEvent {
  const { matchID, gameName, tag, seats } = match.header;
  const { G, ctx } = match.step.state;
  const players = seats.map(({ name, data, bot }, seat) => {
    const id = `${seat}`;
    return { id, name, data, bot, out: outOf(match.header, id) !== undefined };
  });
  const outcome = readOutcome(ctx, match.game, match.step.state.G);
  const winners = (outcome ? winnersOf(outcome) : []).filter((id) => !players[Number(id)].out);
  return { matchID, gameName, tag, gameover: ctx.gameover, winners, players, G, ctx };
}
