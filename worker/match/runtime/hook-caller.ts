// Calls an author's hooks for one match. A hook that fails is logged, and the match goes on.

import { readOutcome } from '../../../games/outcome';
import { winnersOf } from '../../../games/traits';
import { asJson } from '../../../protocol/json';
import { outOf } from '../../../protocol/table';
import { retryAt } from '../../backoff';
import { HOOK_TIMEOUT_MS, type GameOverEvent, type JoinEvent } from '../../hooks';
import { logGameError } from '../../log';
import { Refused } from '../../refused';
import { withTimeout } from '../../rpc';
import { DAY_MS } from '../core/expiry';
import { playOf } from '../core/export';
import type { MatchState } from '../core/model';
import { endsMatch, type CommitEvent } from './events';
import type { Room } from './room';

/** An `onGameOver` that has not succeeded yet. It is stored in the write that ends the match. */
interface OwedGameOver {
  event: GameOverEvent;
  since: number;
  dueAt: number;
}

const OWED_KEY = 'owed-game-over-v1';

export class HookCaller {
  readonly #room: Room;
  readonly #kv: SyncKvStorage;
  #delivery: Promise<void> | undefined;

  constructor(room: Room, kv: SyncKvStorage) {
    this.#room = room;
    this.#kv = kv;
    const { onMove, onGameOver } = room.settings.hooks;
    if (onMove) room.onCommit((event) => this.#announceMove(event));
    if (onGameOver) room.onCommit((event) => this.#announceEnd(event));
  }

  /** Throws `Refused` if `onJoin` refuses. */
  async approveJoin(event: JoinEvent): Promise<void> {
    const { hooks, env } = this.#room.settings;
    if (!hooks.onJoin) return;
    const answer = await this.#call('onJoin', () => hooks.onJoin!(asJson(event), env));
    if (answer === false) throw new Refused('join-refused', 'The host does not let you join');
    if (typeof answer === 'object' && answer?.refuse !== undefined) {
      throw new Refused('join-refused', String(answer.refuse));
    }
  }

  /** The alarm's handler calls this. Tells whether `onGameOver` is still owed afterwards. */
  async deliverIfDue(): Promise<boolean> {
    const { hooks, limits } = this.#room.settings;
    if (!hooks.onGameOver) return false;
    await this.#delivery;
    const owed = this.#kv.get<OwedGameOver>(OWED_KEY);
    if (!owed || Date.now() > owed.since + limits.idleDays * DAY_MS) return false;
    if (Date.now() >= owed.dueAt) await this.#deliver(owed);
    else this.#room.scheduleAlarmBy(owed.dueAt);
    return this.#kv.get(OWED_KEY) !== undefined;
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
    await this.#call('onMove', () => hooks.onMove!(event, env));
  }

  #announceEnd(commit: CommitEvent): Promise<void> | undefined {
    if (!endsMatch(commit)) return undefined;
    const event = asJson(gameOverEventOf(commit.after));
    return this.#deliver({ event, since: Date.now() });
  }

  /** Sets the next try before it makes this one, so that a crash in between loses nothing. */
  #deliver({ event, since }: Omit<OwedGameOver, 'dueAt'>): Promise<void> {
    const { hooks, env } = this.#room.settings;
    const dueAt = retryAt(since, Date.now());
    this.#kv.put(OWED_KEY, { event, since, dueAt } satisfies OwedGameOver);
    this.#room.scheduleAlarmBy(dueAt);
    return (this.#delivery = this.#call('onGameOver', async () => {
      await hooks.onGameOver!(event, env);
      // This runs even after the host has stopped waiting, so a hook that is only slow is done.
      this.#kv.delete(OWED_KEY);
    }));
  }

  /** The hook's result, or nothing if it throws or takes too long. */
  async #call<Result>(name: string, hook: () => Result): Promise<Awaited<Result> | undefined> {
    const { matchID } = this.#room;
    try {
      return await withTimeout(Promise.resolve(hook()), `The hook ${name}`, HOOK_TIMEOUT_MS);
    } catch (error) {
      logGameError('hook', matchID, error, { hook: name });
      return undefined;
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
