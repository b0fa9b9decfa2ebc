// Calls an author's hooks for one match. A hook that fails is logged, and play goes on.

import { readOutcome } from '../../../../games/outcome';
import { winnersOf } from '../../../../games/traits';
import { asJson } from '../../../../protocol/json';
import { outOf } from '../../../../protocol/table';
import { HOOK_TIMEOUT_MS, type GameOverEvent, type JoinEvent } from '../../hooks';
import { logGameError } from '../../log';
import { Refused } from '../../refused';
import { withTimeout } from '../../rpc';
import { randomText } from '../../secrets';
import { DAY_MS } from '../core/expiry';
import { playOf } from '../core/export';
import type { MatchState } from '../core/model';
import { endsMatch, type CommitEvent } from './events';
import type { Room } from './room';

export class HookCaller {
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
    const { onMove, onGameOver } = room.settings.hooks;
    if (onMove) room.onCommit((event) => this.#announceMove(event));
    if (onGameOver) this.#announceEndings();
  }

  /** Throws `Refused` if `onJoin` refuses, throws or takes too long. */
  async approveJoin(event: JoinEvent): Promise<void> {
    const { hooks, env } = this.#room.settings;
    if (!hooks.onJoin) return;
    const answer = await this.#call('onJoin', () => hooks.onJoin!(asJson(event), env), false);
    if (answer === false) throw new Refused('join-refused', 'The host does not let you join');
    if (typeof answer === 'object' && answer?.refuse !== undefined) {
      throw new Refused('join-refused', String(answer.refuse));
    }
  }

  async #announceMove({ before, after }: CommitEvent): Promise<void> {
    const { G, ctx, _stateID: stateID } = after.step.state;
    const play = before && stateID > before.step.state._stateID && playOf(after.step);
    if (!play) return;
    const { matchID, gameName } = after.header;
    const { hooks, env } = this.#room.settings;
    // A copy, since the hook could change the state that the match goes on from.
    const { standIn } = after.step.link;
    const event = asJson({ matchID, gameName, ...play, standIn, stateID, G, ctx });
    await this.#call('onMove', () => hooks.onMove!(event, env), undefined);
  }

  #announceEndings(): void {
    const room = this.#room;
    const { hooks, env, limits } = room.settings;
    const endings = room.outbox.add<GameOverEvent>({
      name: 'onGameOver',
      // A copy, since the hook could change the event that the next try is given.
      deliver: async ({ message }) => hooks.onGameOver!(asJson(message), env),
      onFailure: (error) => logGameError('hook', room.matchID, error, { hook: 'onGameOver' }),
      timeoutMs: HOOK_TIMEOUT_MS,
      giveUpAfterMs: limits.idleDays * DAY_MS,
    });
    room.onCommit((event) => {
      // A key of its own, since a later match with the same id may end while this one is owed.
      if (endsMatch(event)) void endings.send(randomText(), asJson(gameOverEventOf(event.after)));
    });
  }

  /** The hook's result, or `ifFailed` if it throws or takes too long. */
  async #call<Result>(
    name: string,
    hook: () => Result,
    ifFailed: Awaited<Result>,
  ): Promise<Awaited<Result>> {
    const { matchID } = this.#room;
    try {
      return await withTimeout(Promise.resolve(hook()), `The hook ${name}`, HOOK_TIMEOUT_MS);
    } catch (error) {
      logGameError('hook', matchID, error, { hook: name });
      return ifFailed;
    }
  }
}

function gameOverEventOf(match: MatchState): GameOverEvent {
  const { matchID, gameName, seats } = match.header;
  const { G, ctx } = match.step.state;
  const players = seats.map(({ name, data, bot }, seat) => {
    const id = `${seat}`;
    return { id, name, data, bot, out: outOf(match.header, id) !== undefined };
  });
  const outcome = readOutcome(ctx);
  const winners = (outcome ? winnersOf(outcome) : []).filter((id) => !players[Number(id)].out);
  return { matchID, gameName, gameover: ctx.gameover, winners, players, G, ctx };
}
