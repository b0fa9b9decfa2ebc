import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Game } from 'boardgame.io';
import * as games from '../../games';
import { seededRandom } from '../../games/random';
import { hostTestServer, type TestServer } from '../harness/test-server';
import { type Pacer, type SoakMatch, playMatch } from './match';
import type { SoakServer } from './server';

export interface SoakOptions {
  seed: string;
  kills: number;
  moves: number;
  lulls: number;
  /** How many are played at once. */
  matches: number;
}

/** Without a move for this long, whatever is unfinished will never finish. */
const STUCK_AFTER_MS = 120_000;
/** workerd evicts an object after ten idle seconds; a busy machine may need longer. */
const LONGEST_LULL_MS = 60_000;

/** A lull is a pause in play, long enough for the matches to hibernate. */
type Disruption = 'kill' | 'drop' | 'stall' | 'lull';

/** One soak: several loops play match after match, with disruptions at seeded move counts. */
export class Soak implements Pacer {
  readonly faults: string[] = [];
  readonly counts = { moves: 0, kills: 0, drops: 0, stalls: 0, hibernations: 0 };
  /** Finished matches, by game. */
  readonly finished = new Map<string, number>();
  readonly #server: SoakServer;
  readonly #options: SoakOptions;
  readonly #events = new EventEmitter<{ move: [] }>();
  readonly #unfinished = new Set<SoakMatch>();
  #lull = Promise.resolve();
  #started = 0;
  #isWindingDown = false;

  constructor(server: SoakServer, options: SoakOptions) {
    this.#server = server;
    this.#options = options;
  }

  async run(): Promise<void> {
    const server = hostTestServer(await this.#server.network.listen());
    await this.#server.start();
    const loops = Array.from({ length: this.#options.matches }, () => this.#keepPlaying(server));
    await Promise.race([Promise.all([this.#disrupt(), ...loops]), this.#watchForStuckMatches()]);
  }

  async mayMove(): Promise<void> {
    await sleep(5);
    await this.#lull;
  }

  onMove(): void {
    this.counts.moves++;
    this.#events.emit('move');
  }

  async #keepPlaying(server: TestServer): Promise<void> {
    while (!this.#isWindingDown) {
      const match = chooseMatch(this.#options.seed, this.#started++);
      this.#unfinished.add(match);
      this.faults.push(...(await playMatch(server, match, this)));
      this.#unfinished.delete(match);
      this.finished.set(match.game.name!, (this.finished.get(match.game.name!) ?? 0) + 1);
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
      const { network } = this.#server;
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
    await this.#server.kill();
    this.counts.kills++;
    await this.#server.start();
  }

  async #pausePlay(): Promise<void> {
    // Just after a restart, there may be no match in memory yet.
    while (this.#server.awake().length === 0) await once(this.#events, 'move');
    this.#lull = this.#letMatchesHibernate();
    await this.#lull;
  }

  async #letMatchesHibernate(): Promise<void> {
    const waiting = this.#unfinished.size;
    const deadline = Date.now() + LONGEST_LULL_MS;
    // A match wakes now and then even in a lull, when a client with a clock asks for the time.
    const atFirst = this.#server.awake();
    let awake = atFirst;
    while (awake.length > 0 && Date.now() < deadline) {
      await sleep(250);
      const still = this.#server.awake();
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

/**
 * Cycles through the games, and through fewest and most players, with and without a clock or bot.
 */
function chooseMatch(soakSeed: string, index: number): SoakMatch {
  const all = Object.values(games) as Game[];
  const game = all[index % all.length];
  const round = Math.floor(index / all.length);
  return {
    seed: `${soakSeed}/${index}`,
    game,
    options: {
      numPlayers: round % 3 === 1 ? game.maxPlayers! : game.minPlayers!,
      ...(round % 2 === 1 && { clock: { kind: 'bank', seconds: 3600, increment: 5 } }),
      ...(round % 8 === 2 && { bots: { 1: 1 } }),
    },
  };
}
