import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect, isDeepStrictEqual } from 'node:util';
import type { Game } from 'boardgame.io';
import * as games from '../../games';
import { seededRandom } from '../../games/random';
import type { TestClient } from '../harness/client';
import { DELIVERY_MS, playAway } from './away';
import { abandonMatches } from './last-kill';
import { type ExpectedEntry, fetchListing, listingFaults } from './listing';
import { MatchPlay, type SoakMatch } from './match';
import type { SoakServer } from './server';
import { Secrets } from './site/game';

export interface SoakOptions {
  seed: string;
  kills: number;
  moves: number;
  lulls: number;
  /** How many are played at once. */
  matches: number;
  /** The seconds that the directory has to come right after the last kill. 0 skips that check. */
  settle: number;
}

/** Without a move for this long, whatever is unfinished will never finish. */
const STUCK_AFTER_MS = 120_000;
/** workerd evicts an object after ten idle seconds; a busy machine may need longer. */
const LONGEST_LULL_MS = 60_000;

/**
 * After one kill in this many, the clients reconnect by themselves. After the others they are told
 * to, as a page is when it comes back online, because their backoff would take most of the time.
 */
const KILLS_PER_OWN_RECONNECT = 10;

/** One kill in this many hits `tavolo serve` itself, which takes longer to start again than workerd. */
const KILLS_PER_SERVE_KILL = 4;

const BLITZ_SECONDS = 4;

/** After one kill in this many, the server stays down for longer than a whole bank and the credit for lag. */
const KILLS_PER_LONG_OUTAGE = 100;
const LONG_OUTAGE_MS = (BLITZ_SECONDS + 2) * 1000;

const GAMES = Object.values(games) as Game[];

/** A lull is a pause in play, long enough for the matches to hibernate. */
type Disruption = 'kill' | 'drop' | 'stall' | 'lull';

/** One soak: several loops play match after match, with disruptions at seeded move counts. */
export class Soak {
  readonly faults: string[] = [];
  readonly counts = {
    moves: 0,
    kills: 0,
    'of them of tavolo serve': 0,
    'long outages': 0,
    drops: 0,
    stalls: 0,
    hibernations: 0,
    resent: 0,
    'turn notices': 0,
    'results on devices': 0,
    'results by hook': 0,
    'deliveries cut off': 0,
    'frames searched for secrets': 0,
    'timed turns interrupted': 0,
    'losses on time': 0,
  };
  /** The clients that are in a match at present. */
  readonly clients = new Set<TestClient>();
  readonly listed: ExpectedEntry[] = [];
  /** How long the directory took to come right. */
  settledMs?: number;
  /** Finished matches, by game. */
  readonly finished = new Map<string, number>();
  readonly server: SoakServer;
  readonly #options: SoakOptions;
  readonly #events = new EventEmitter<{ move: [] }>();
  readonly #unfinished = new Set<SoakMatch>();
  /** The result of each match that has ended, by its id. */
  readonly #results = new Map<string, unknown>();
  #lull = Promise.resolve();
  #started = 0;
  /** How many matches of each kind have been started. */
  readonly #startedOfKind = new Map<MatchKind, number>();
  #isWindingDown = false;

  constructor(server: SoakServer, options: SoakOptions) {
    this.server = server;
    this.#options = options;
  }

  async run(): Promise<void> {
    const url = await this.server.open();
    const loops = Array.from({ length: this.#options.matches }, (_, loop) =>
      // A refused request ends only its own loop, so that a long soak still reports the rest.
      this.#keepPlaying(url, MATCH_KINDS[loop % MATCH_KINDS.length]).catch((error) =>
        this.faults.push(inspect(error)),
      ),
    );
    await Promise.race([Promise.all([this.#disrupt(), ...loops]), this.#watchForStuckMatches()]);
    if (this.#unfinished.size > 0) return;

    const stored = this.server.countMatches();
    if (stored !== this.#started) {
      this.faults.push(`${this.#started} creates made ${stored} matches`);
    }
    if (this.#options.settle > 0) await this.#checkDirectory(url);
    await this.#checkHooks();
    this.counts['deliveries cut off'] = this.server.receiver.cutOff;
  }

  /** Resolves when a player may make the next move. */
  async mayMove({ isBlitz }: SoakMatch): Promise<void> {
    await sleep(5);
    if (!isBlitz) await this.#lull;
  }

  onMove(): void {
    this.counts.moves++;
    this.#events.emit('move');
  }

  async #keepPlaying(url: string, choose: MatchKind): Promise<void> {
    while (!this.#isWindingDown) {
      const index = this.#startedOfKind.get(choose) ?? 0;
      this.#startedOfKind.set(choose, index + 1);
      const match = choose(`${this.#options.seed}/${this.#started++}`, index);
      this.#unfinished.add(match);
      const play = new MatchPlay(url, match, this);
      await play.seating.create();
      await (match.isAway ? playAway(play) : play.playTogether());
      const { faults, entry } = await play.audit();
      this.#results.set(entry.matchID, entry.gameover);
      this.faults.push(...faults);
      this.counts.resent += play.seating.resent;
      if (!match.options.unlisted) this.listed.push(entry);
      this.#unfinished.delete(match);
      this.finished.set(match.game.name!, (this.finished.get(match.game.name!) ?? 0) + 1);
      await this.#lull;
    }
  }

  async #disrupt(): Promise<void> {
    const { seed, kills, lulls, moves } = this.#options;
    const random = seededRandom(seed);
    const amounts = { kill: kills, lull: lulls, drop: moves / 40, stall: moves / 80 };
    const schedule = Object.entries(amounts)
      .flatMap(([disruption, length]) =>
        Array.from({ length }, () => ({
          disruption: disruption as Disruption,
          at: random() * moves,
        })),
      )
      .sort((first, second) => first.at - second.at);

    for (const { disruption, at } of schedule) {
      // At least one more move, so that a disruption always comes in the middle of play.
      await this.#untilMoves(Math.max(at, this.counts.moves + 1));
      await sleep(random() * 10);
      const { network } = this.server;
      if (disruption === 'kill') await this.#killAndRestart();
      if (disruption === 'lull') await this.#pausePlay();
      if (disruption === 'drop' && network.drop(random)) this.counts.drops++;
      if (disruption === 'stall' && network.stall(random, random() * 5000)) this.counts.stalls++;
    }
    await this.#untilMoves(moves);
    this.#isWindingDown = true;
  }

  async #untilMoves(count: number): Promise<void> {
    while (this.counts.moves < count) await once(this.#events, 'move');
  }

  async #killAndRestart(): Promise<void> {
    const { counts } = this;
    const isLong = counts.kills % KILLS_PER_LONG_OUTAGE === 2;
    const hitsServe = counts.kills % KILLS_PER_SERVE_KILL === 2;
    await this.server.kill(hitsServe ? 'serve' : 'workerd');
    counts.kills++;
    if (hitsServe) counts['of them of tavolo serve']++;
    if (isLong) {
      counts['long outages']++;
      await sleep(LONG_OUTAGE_MS);
    }
    await this.server.start();
    if (this.counts.kills % KILLS_PER_OWN_RECONNECT === 1) return;
    for (const { transport } of this.clients) transport.connect();
  }

  async #checkDirectory(url: string): Promise<void> {
    const { entries, faults } = await abandonMatches(url, GAMES, () => this.server.kill('serve'));
    this.listed.push(...entries);
    for (const { matchID, gameover } of entries) {
      if (gameover !== undefined) this.#results.set(matchID, gameover);
    }
    await this.server.start();
    const startedAt = Date.now();
    const findWrong = async () => listingFaults(this.listed, await fetchListing(url));
    const isRight = async () => (await findWrong()).length === 0;
    const settles = await this.server.outages.waitFor(isRight, this.#options.settle * 1000);
    if (settles) this.settledMs = Date.now() - startedAt;
    this.faults.push(...faults, ...(settles ? [] : await findWrong()));
  }

  /** Every result must reach the hook's service, and only that result. */
  async #checkHooks(): Promise<void> {
    const { receiver, outages } = this.server;
    const postsOf = (matchID: string) => receiver.deliveredTo(`/results/${matchID}`);
    const matchIDs = [...this.#results.keys()];
    await outages.waitFor(() => matchIDs.every((id) => postsOf(id).length > 0), DELIVERY_MS);
    for (const [matchID, gameover] of this.#results) {
      const posts = postsOf(matchID);
      const wrong = posts.find(({ body }) => !isDeepStrictEqual(JSON.parse(body), gameover));
      if (posts.length === 0) this.faults.push(`${matchID}: its onGameOver was lost`);
      else if (wrong) this.faults.push(`${matchID}: its onGameOver was given ${wrong.body}`);
      else this.counts['results by hook']++;
    }
  }

  async #pausePlay(): Promise<void> {
    // Just after a restart, there may be no match in memory yet.
    while (this.server.awake().length === 0) await once(this.#events, 'move');
    this.#lull = this.#letMatchesHibernate();
    await this.#lull;
  }

  async #letMatchesHibernate(): Promise<void> {
    const waiting = this.#unfinished.size;
    const deadline = Date.now() + LONGEST_LULL_MS;
    // A match wakes now and then even in a lull, when a client with a clock asks for the time.
    const atFirst = this.server.awake();
    let awake = atFirst;
    while (awake.length > 0 && Date.now() < deadline) {
      await sleep(250);
      const still = this.server.awake();
      awake = awake.filter((match) => still.includes(match));
    }
    const hibernated = Math.min(waiting, atFirst.length) - awake.length;
    if (hibernated > 0) this.counts.hibernations += hibernated;
    else this.faults.push('No idle match hibernated');
  }

  async #watchForStuckMatches(): Promise<void> {
    for (let before = -1; before < this.counts.moves;) {
      before = this.counts.moves;
      await sleep(STUCK_AFTER_MS, undefined, { ref: false });
    }
    for (const { game, seed } of this.#unfinished) {
      this.faults.push(`${game.name} (${seed}) never finished`);
    }
  }
}

type MatchKind = (seed: string, index: number) => SoakMatch;

/**
 * Cycles through the site's games, and through fewest and most players, with and without a clock, a bot, a
 * listing or a guest who leaves.
 */
function siteMatch(seed: string, index: number): SoakMatch {
  const game = GAMES[index % GAMES.length];
  const round = Math.floor(index / GAMES.length);
  const hasBot = round % 8 === 2;
  return {
    seed,
    game,
    hasLeaver: round % 5 < 2 && !hasBot,
    options: {
      unlisted: round % 7 >= 4,
      numPlayers: round % 3 === 1 ? game.maxPlayers! : game.minPlayers!,
      ...(round % 2 === 1 && { clock: { kind: 'bank', seconds: 3600, increment: 5 } }),
      ...(hasBot && { bots: { 1: 1 } }),
    },
  };
}

function blitzMatch(seed: string, index: number): SoakMatch {
  const clock = { kind: 'bank', seconds: BLITZ_SECONDS, increment: 0 } as const;
  return {
    seed,
    game: Secrets as Game,
    isBlitz: true,
    options: { numPlayers: 4, unlisted: index % 2 === 1, clock },
  };
}

/** A listed match wakes itself to check on its players, so most of these are unlisted. */
function awayMatch(seed: string, index: number): SoakMatch {
  const clock = index % 2 === 1 ? ({ kind: 'move', seconds: 86_400 } as const) : undefined;
  return {
    seed,
    game: Secrets as Game,
    isAway: true,
    options: { numPlayers: 4, unlisted: index % 3 !== 2, clock },
  };
}

/** Each loop keeps to one kind, or all would soon be waiting in the slowest. */
const MATCH_KINDS: MatchKind[] = [siteMatch, blitzMatch, awayMatch];
