// A club with its storage, sockets and alarm. The club is one row, so a change is billed as one.
// Every change goes in one order: work it out on a draft, store it, send it, and then make or stop
// the matches that the stored club calls for.

import { matchesOf, type Archive } from '../../../protocol/club/club';
import { diff, type Delta } from '../../../protocol/delta';
import type { ChatLine } from '../../../protocol/frames';
import { asJson } from '../../../protocol/json';
import { serialQueue } from '../../../protocol/queue';
import { logError, toRefusalInfo } from '../../host/log';
import { retryAt } from '../../host/match/core/schedule';
import { Alarm } from '../../host/match/runtime/alarm';
import { Refused } from '../../host/refused';
import { withTimeout } from '../../host/rpc';
import { advance, dueAt, report } from './actions';
import { eveningEndsAt } from './evening';
import { owedMatches, type MatchMaker, type OwedMatch } from './matches';
import { expiryOf, membershipOf, viewOf, type StoredClub } from './model';
import { ClubSockets } from './sockets';

const KEYS = { club: 'club-v1', chat: 'chat-v1', past: 'past-v1:' };

/** How long the host may take to make or stop a match, before that is left for the next try. */
const CALL_TIMEOUT_MS = 10_000;

type Edit<Value = void> = (draft: StoredClub, now: number) => Value;

export const clubNotFound = (): Refused => new Refused('club-not-found', 'There is no such club');

export class ClubRoom {
  readonly sockets: ClubSockets;
  readonly #ctx: DurableObjectState;
  readonly #alarm: Alarm;
  readonly #matches: MatchMaker;
  readonly #inOrder = serialQueue();
  /** The `settle` that has yet to start. Later ones join it, or a failing host would get them all. */
  #nextSettle: Promise<void> | undefined;
  /** A cache of the row. */
  #club: StoredClub | undefined;

  constructor(ctx: DurableObjectState, matches: MatchMaker) {
    this.sockets = new ClubSockets(ctx);
    this.#ctx = ctx;
    this.#alarm = new Alarm(ctx);
    this.#matches = matches;
  }

  /** False once the club has expired. */
  get exists(): boolean {
    this.#club ??= this.#ctx.storage.kv.get<StoredClub>(KEYS.club);
    return this.#club !== undefined && Date.now() < expiryOf(this.#club);
  }

  /** The club as of now. An alarm may be late, so each event does what is overdue. */
  current(): StoredClub {
    if (!this.exists) throw clubNotFound();
    const club = this.#club!;
    if (Date.now() >= Math.min(dueAt(club), eveningEndsAt(club))) this.#commit(club, () => {});
    return this.#club!;
  }

  /** If `edit` throws, nothing has changed. If it changes nothing, nothing is written. */
  change<Value>(edit: Edit<Value>): Value {
    return this.#commit(this.current(), edit);
  }

  store(club: StoredClub): void {
    this.#ctx.storage.kv.put(KEYS.club, club);
    this.#club = club;
    this.#schedule(club);
  }

  chat(): ChatLine[] {
    return this.#ctx.storage.kv.get<ChatLine[]>(KEYS.chat) ?? [];
  }

  saveChat(lines: ChatLine[]): void {
    this.#ctx.storage.kv.put(KEYS.chat, lines);
  }

  archive(startedAt: number): Archive {
    const archive = this.exists && this.#ctx.storage.kv.get<Archive>(KEYS.past + startedAt);
    if (archive) return archive;
    throw new Refused('club-not-found', 'The club keeps no tournament of that time');
  }

  /** Makes and stops the matches that are owed. What fails is left for the alarm. */
  settle(): Promise<void> {
    return (this.#nextSettle ??= this.#inOrder(async () => {
      this.#nextSettle = undefined;
      if (!this.exists) return;
      const club = this.#club!;
      const tasks = [
        ...owedMatches(club).map((owed) => this.#make(club, owed)),
        ...club.toStop.map((matchID) => this.#stop(matchID)),
      ].map((task) => withTimeout(task, 'The host', CALL_TIMEOUT_MS));
      const edits = (await Promise.allSettled(tasks)).flatMap((task) => {
        if (task.status === 'fulfilled') return task.value;
        logError('club', club.clubID, task.reason);
        return [];
      });
      if (edits.length === 0 || !this.exists) return;
      this.change((draft, now) => edits.forEach((edit) => edit(draft, now)));
    }));
  }

  async handleAlarm(): Promise<void> {
    this.#alarm.markFired();
    if (!this.exists) return this.delete();
    this.#schedule(this.current());
    await this.settle();
  }

  /** Its matches stay, as any others do. */
  async delete(): Promise<void> {
    for (const [socket] of this.sockets.all()) this.sockets.close(socket, clubNotFound().info);
    await this.#ctx.storage.deleteAll();
    this.#alarm.markFired();
    this.#club = undefined;
  }

  #commit<Value>(before: StoredClub, edit: Edit<Value>): Value {
    const now = Date.now();
    const draft = asJson(before);
    const value = edit(draft, now);
    advance(draft, now);
    if (diff(before, draft) === undefined) return value;
    const club = asJson({ ...draft, activeAt: now });
    this.#keepPast(before, club);
    this.store(club);
    const delta = diff(viewOf(before), viewOf(club));
    if (delta !== undefined) this.#tell(club, delta);
    this.#ctx.waitUntil(this.settle());
    return value;
  }

  /** A past tournament has a row of its own, since few will ask for it. */
  #keepPast(before: StoredClub, { past }: StoredClub): void {
    const { kv } = this.#ctx.storage;
    if (past[0]?.startedAt === before.past[0]?.startedAt) return;
    const { members, tournament } = viewOf(before);
    kv.put(KEYS.past + past[0].startedAt, { members, tournament } satisfies Archive);
    for (const { startedAt } of before.past.slice(past.length - 1))
      kv.delete(KEYS.past + startedAt);
  }

  /** Sends a change to every page, and closes those whose key no longer opens anything. */
  #tell(club: StoredClub, delta: Delta): void {
    this.sockets.broadcast((visitor, socket) => {
      try {
        const you = membershipOf(club, visitor.keyHash);
        if (you.memberID === visitor.memberID) return { type: 'change', club: delta, you };
        // The organiser has become a member, and connects again as one.
        return this.sockets.close(socket);
      } catch (error) {
        return this.sockets.close(socket, toRefusalInfo(error, 'club'));
      }
    });
  }

  /** While matches are owed, the alarm is the next try, which outlasts a crash. */
  #schedule(club: StoredClub): void {
    const owes = owedMatches(club).length + club.toStop.length > 0;
    const retry = owes ? retryAt(club.activeAt, Date.now()) : Infinity;
    this.#alarm.scheduleBy(Math.min(dueAt(club), expiryOf(club), retry));
  }

  async #make(club: StoredClub, owed: OwedMatch): Promise<Edit> {
    const made = await this.#matches.make(club, owed);
    if (!made) return (draft, now) => report(draft, owed.id, undefined, now);
    return (draft) => {
      const match = matchesOf(draft).find(({ id }) => id === owed.id);
      if (match) match.matchID = made.matchID;
      // The organiser may have given a result meanwhile.
      if (!match || match.result) draft.toStop.push(made.matchID);
      draft.credentials[owed.id] = made.credentials;
    };
  }

  async #stop(matchID: string): Promise<Edit> {
    await this.#matches.stop(matchID);
    return (draft) => void (draft.toStop = draft.toStop.filter((other) => other !== matchID));
  }
}
