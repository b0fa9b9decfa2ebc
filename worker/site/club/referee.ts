// The clubs' extension within one of their matches: it starts the clock once everybody has come, ends
// the match against whoever stays away, and tells the club the result through the outbox.
//
// `stopClubMatch` is called across a deploy, so it never changes: see ../../host/rpc.ts.

import type { PlayerID } from 'boardgame.io';
import { POINTS } from '../../../games/outcome';
import type { TableTraits } from '../../../games/traits';
import type { ClubResult } from '../../../protocol/club/club';
import { resultOf } from '../../../protocol/device';
import { awaitedAt, isContending, isPlaying, isSlow, type Table } from '../../../protocol/table';
import type { UptimeSetting } from '../../../protocol/uptime';
import type { AttachedMatch, MatchSnapshot, Sender } from '../../host';
import { logGameError } from '../../host/log';
import { reconnectedAfter } from '../../host/match/core/outages';
import { readUptime } from '../../host/uptime';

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

/** Where outages are not known, a deadline that is noticed this much too late has passed in one. */
const OUTAGE_MS = 15_000;
/** Time to get from the club's page to the match, once that page has reconnected. */
const AFTER_OUTAGE_MS = 30_000;

/** A restart drops sockets without an event, and a phone falls silent without one, so the match looks. */
const PRESENCE_CHECK_MS = 120_000;

const hasDays = ({ clock }: Table): boolean => isSlow(clock?.control);

function outSeats({ table }: MatchSnapshot): number[] {
  return table.seats.filter(({ id }) => !isContending(table, id)).map(({ id }) => Number(id));
}

function clubTagOf(match: MatchSnapshot | undefined): ClubTag | undefined {
  return (match?.tag as { club?: ClubTag } | null | undefined)?.club;
}

interface RefereeLinks {
  /** Throws if the club could not be told. Without a result, the match was deleted unfinished. */
  report(tag: ClubTag, result?: ClubResult): Promise<unknown>;
  noteOut(tag: ClubTag, seats: number[]): Promise<unknown>;
  traitsOf(gameName: string): TableTraits | undefined;
  uptime?: UptimeSetting;
}

export class Referee {
  readonly #match: AttachedMatch<Attendance>;
  readonly #links: RefereeLinks;
  readonly #sender: Sender<{ tag: ClubTag; result?: ClubResult; out?: number[] }>;
  /** A cache, since every move asks. */
  #attendance: Attendance | undefined;

  constructor(match: AttachedMatch<Attendance>, links: RefereeLinks) {
    this.#match = match;
    this.#links = links;
    this.#sender = match.outbox({
      // A round's last result makes the club pair the next.
      timeoutMs: 10_000,
      deliver: ({ message: { tag, result, out } }) =>
        out ? links.noteOut(tag, out) : links.report(tag, result),
      outdated: () => {
        if (match.isGone) this.#reportDeletion();
        else this.#check();
        return [];
      },
      nextCheckAt: () => this.#nextCheckAt(),
    });
    const review = (): void => {
      this.#review();
      this.#sender.checkBy(this.#nextCheckAt());
    };
    match.onCommit(({ before, after, ended }) => {
      const tag = clubTagOf(after);
      if (!tag) return;
      if (ended) return void this.#sender.send('result', { tag, result: this.#resultOf(after) });
      const out = outSeats(after);
      if (before && out.join() !== outSeats(before).join())
        void this.#sender.send('out', { tag, out });
      review();
    });
    match.onPresence(review);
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
    return Math.min(...Object.values(this.#load().dueAt));
  }

  /** Each check costs a row, so they thin out while nobody moves. */
  #nextCheckAt(): number {
    const running = this.#running();
    if (!running) return Infinity;
    const [dueAt, now] = [this.#nextDueAt(), Date.now()];
    if (dueAt < Infinity || !running.tag.holdsOthersUp || hasDays(running.table)) return dueAt;
    return now + Math.max(PRESENCE_CHECK_MS, (now - this.#match.read().updatedAt) / 2);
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

    // A bot does not move while nobody is there, so on its turn the match waits for the people.
    const owing = people.filter((id) => awaitedAt(table).includes(id));
    const needed = tag.holdsOthersUp && !hasDays(table) ? (owing.length > 0 ? owing : people) : [];
    const gone = needed.filter((id) => !here.includes(id));
    const deadline = Math.max(Date.now() + tag.waitMs, tag.closesAt ?? 0);
    const waitedFor = missing.length > 0 ? missing : gone;
    const dueAt = Object.fromEntries(waitedFor.map((id) => [id, before.dueAt[id] ?? deadline]));
    this.#save({ came, dueAt, excused: before.excused?.filter((id) => id in dueAt) });

    // A league's players come at different times, so a clock of minutes waits until they meet.
    const mustMeet = tag.closesAt !== undefined && !hasDays(table);
    const isReady = mustMeet ? here.length === people.length : missing.length === 0;
    if (table.clockWaits && isReady) this.#match.startClock(CLOCK_DELAY_MS);
  }

  /** The message holds the tag, since its further tries outlast the match. */
  #reportDeletion(): void {
    const { stored } = this.#match;
    const tag = clubTagOf(stored);
    if (tag && stored?.status !== 'over') void this.#sender.send('result', { tag });
  }

  /** Acts on the deadlines, once those who were kept out by an outage have had time to come. */
  #check(): void {
    this.#review();
    const running = this.#running();
    if (!running) return;
    const [now, from] = [Date.now(), this.#nextDueAt()];
    if (now < from) return;

    const { table, tag } = running;
    const { dueAt, excused = [], came } = this.#load();
    const late = Object.keys(dueAt).filter((id) => dueAt[id] <= now);
    const wasMissed = now - from > OUTAGE_MS && late.some((id) => !excused.includes(id));
    const { uptime } = this.#links;
    const outages = uptime ? readUptime(uptime).outages : wasMissed ? [{ from, to: now }] : [];
    const backBy = Math.max(...outages.map(reconnectedAfter));
    const until = backBy + Math.min(AFTER_OUTAGE_MS, tag.waitMs);
    if (now < until) {
      const later = Object.fromEntries(late.map((id) => [id, until]));
      const allExcused = [...new Set([...excused, ...late])];
      return this.#save({ dueAt: { ...dueAt, ...later }, excused: allExcused });
    }
    this.#save({ forfeited: late });
    // Nobody wins a friendly that never began, nor a match that nobody came to.
    const isBegun = late.every((id) => came.includes(id));
    const hasWinner = late.length < table.seats.length && (isBegun || tag.isTournament);
    this.#match.end(hasWinner ? late : []);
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
