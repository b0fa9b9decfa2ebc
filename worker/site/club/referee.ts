// The clubs' extension within one of their matches: it starts the clock once everybody has come, ends
// the match against whoever stays away, and tells the club the result through the outbox.
//
// `stopClubMatch` is called across a deploy, so it never changes: see ../../host/rpc.ts.

import type { PlayerID } from 'boardgame.io';
import type { TableTraits } from '../../../games/traits';
import type { ClubResult } from '../../../protocol/club/club';
import { resultOf } from '../../../protocol/device';
import { awaitedAt, isLive, isPlaying, type Table } from '../../../protocol/table';
import type { AttachedMatch, MatchSnapshot, Sender } from '../../host';
import { logGameError } from '../../host/log';

/** The `tag.club` of a club's match. */
export interface ClubTag {
  clubID: string;
  id: number;
  /** How long the match waits for somebody who is not there. */
  waitMs: number;
  /** In a league, nobody forfeits before this. */
  closesAt?: number;
  /** Whether others wait for the match to end, so that it does not wait for one who has come and gone. */
  holdsOthersUp: boolean;
  isTournament: boolean;
}

export interface Attendance {
  came: PlayerID[];
  /** When each seat that the match is waiting for forfeits. */
  dueAt: Record<PlayerID, number>;
  /** The seats that have been given more time after an outage. */
  excused?: PlayerID[];
  forfeited?: PlayerID[];
}

/** Time to look at the board before the clock runs. */
const CLOCK_DELAY_MS = 10_000;

/** A deadline that is noticed this much too late has passed while nobody could reach the host. */
const OUTAGE_MS = 15_000;
const AFTER_OUTAGE_MS = 30_000;

const POINTS = { won: 1, drawn: 0.5, lost: 0, aborted: 0 };

export function clubTagOf(match: MatchSnapshot | undefined): ClubTag | undefined {
  return (match?.tag as { club?: ClubTag } | null | undefined)?.club;
}

interface RefereeLinks {
  /** Throws if the club could not be told. Without a result, the match was deleted unfinished. */
  report(tag: ClubTag, result?: ClubResult): Promise<unknown>;
  traitsOf(gameName: string): TableTraits | undefined;
}

export class Referee {
  readonly #match: AttachedMatch<Attendance>;
  readonly #links: RefereeLinks;
  readonly #sender: Sender<{ tag: ClubTag; result: ClubResult } | undefined>;
  /** A cache, since every move asks. */
  #attendance: Attendance | undefined;

  constructor(match: AttachedMatch<Attendance>, links: RefereeLinks) {
    this.#match = match;
    this.#links = links;
    this.#sender = match.outbox({
      // A round's last result makes the club pair the next.
      timeoutMs: 10_000,
      deliver: async ({ message }) => {
        const tag = message?.tag ?? clubTagOf(match.stored);
        return tag && links.report(tag, message?.result);
      },
      outdated: () => this.#check(),
      nextCheckAt: () => this.#nextDueAt(),
    });
    match.onCommit(({ after, ended }) => {
      const tag = clubTagOf(after);
      if (tag && ended) void this.#sender.send('result', { tag, result: this.#resultOf(after) });
      else if (tag) this.#review();
    });
    match.onPresence(() => this.#review());
  }

  /** For a match whose result the organiser has given, or whose tournament has been stopped. */
  stopClubMatch(): void {
    if (!this.#match.isGone) this.#match.end([]);
  }

  /** Nothing unless this is a club's match, and is being played. */
  #running(): { table: Table; tag: ClubTag } | undefined {
    const { stored, isGone } = this.#match;
    const tag = clubTagOf(stored);
    return tag && !isGone && stored?.status === 'playing'
      ? { table: stored.table, tag }
      : undefined;
  }

  #load(): Attendance {
    return (this.#attendance ??= this.#match.load() ?? { came: [], dueAt: {} });
  }

  /** Writes only a change. */
  #save(change: Partial<Attendance>): void {
    const attendance = { ...this.#load(), ...change };
    if (JSON.stringify(attendance) !== JSON.stringify(this.#load())) this.#match.save(attendance);
    this.#attendance = attendance;
  }

  #nextDueAt(): number {
    return this.#running() ? Math.min(...Object.values(this.#load().dueAt)) : Infinity;
  }

  /** Notes who has come, and whom the match is waiting for. */
  #review(): void {
    const running = this.#running();
    if (!running) return;
    const { table, tag } = running;
    const before = this.#load();
    const people = table.seats.map(({ id }) => id).filter((id) => isPlaying(table, id));
    const here = people.filter((id) => table.seats[Number(id)].connected);
    const came = [...new Set([...before.came, ...here])];
    const missing = people.filter((id) => !came.includes(id));

    const hasDays = table.clock !== undefined && !isLive(table.clock.control);
    // A bot does not move while nobody is there, so on its turn the match waits for the people.
    const owing = people.filter((id) => awaitedAt(table).includes(id));
    const needed = tag.holdsOthersUp && !hasDays ? (owing.length > 0 ? owing : people) : [];
    const gone = needed.filter((id) => !here.includes(id));
    const deadline = Math.max(Date.now() + tag.waitMs, tag.closesAt ?? 0);
    const waitedFor = missing.length > 0 ? missing : gone;
    const dueAt = Object.fromEntries(waitedFor.map((id) => [id, before.dueAt[id] ?? deadline]));
    this.#save({ came, dueAt });
    this.#sender.checkBy(this.#nextDueAt());

    // A league's players come at different times, so a clock of minutes waits until they meet.
    const mustMeet = tag.closesAt !== undefined && !hasDays;
    const isReady = mustMeet ? here.length === people.length : missing.length === 0;
    if (table.clockWaits && isReady) this.#match.startClock(CLOCK_DELAY_MS);
  }

  /** Acts on the deadlines. Gives a key to deliver only for a match that is deleted unfinished. */
  #check(): string[] {
    const { stored, isGone } = this.#match;
    if (isGone) return clubTagOf(stored) && stored?.status !== 'over' ? ['deleted'] : [];
    this.#review();
    const now = Date.now();
    if (now < this.#nextDueAt()) return [];

    const { dueAt, excused = [], came } = this.#load();
    const late = Object.keys(dueAt).filter((id) => dueAt[id] <= now);
    if (late.some((id) => now - dueAt[id] > OUTAGE_MS && !excused.includes(id))) {
      const later = Object.fromEntries(late.map((id) => [id, now + AFTER_OUTAGE_MS]));
      this.#save({ dueAt: { ...dueAt, ...later }, excused: [...excused, ...late] });
      return [];
    }
    this.#save({ forfeited: late });
    // Nobody wins a friendly that never began, nor a match that nobody came to.
    const { table, tag } = this.#running()!;
    const isBegun = late.every((id) => came.includes(id));
    const hasWinner = late.length < table.seats.length && (isBegun || tag.isTournament);
    this.#match.end(hasWinner ? late : []);
    return [];
  }

  #resultOf({ table, stateID, G }: MatchSnapshot): ClubResult {
    const results = table.seats.map(({ id }) => resultOf(table, id, stateID));
    const points = results.map((result) => (result ? POINTS[result] : 0));
    const { forfeited, came } = this.#load();
    const { reason, by } = table.gameover ?? {};
    const losers = Object.keys(points).filter((seat) => points[Number(seat)] === 0);
    // Somebody whose opponent resigned before they came is not absent: they were not waited for.
    const absent =
      forfeited ?? (reason === 'abandonment' ? losers : reason === 'aborted' && by ? [by] : []);
    const isVoid = reason === 'aborted' || results.includes(undefined);
    const isForfeit = forfeited?.some((seat) => !came.includes(seat));
    return {
      points,
      how: isVoid ? 'void' : isForfeit ? 'forfeit' : 'played',
      scores: isVoid ? undefined : this.#scoresOf(table, G),
      absent: absent.length > 0 ? absent.map(Number) : undefined,
    };
  }

  /** A fault of the game's must not cost the result. */
  #scoresOf({ gameName, seats }: Table, G: unknown): number[] | undefined {
    try {
      const scores = this.#links.traitsOf(gameName)?.scores?.(G);
      return scores?.length === seats.length && scores.every(Number.isFinite) ? scores : undefined;
    } catch (error) {
      logGameError('extension', this.#match.matchID, error, { extension: 'clubs' });
      return undefined;
    }
  }
}
