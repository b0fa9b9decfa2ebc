import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { Game, State } from 'boardgame.io';
import { seededRandom } from '../../games/random';
import type { Position } from '../../games/traits';
import type { MatchRecord } from '../../protocol/record';
import type { RefusalCode } from '../../protocol/refusals';
import type { Table } from '../../protocol/table';
import { randomMove } from '../harness/moves';
import { TestClient } from '../harness/client';
import { hostTestServer, type SeatCredentials } from '../harness/test-server';
import { ClockAudit } from './clocks';
import { Ledger } from './ledger';
import type { ExpectedEntry } from './listing';
import { fetchJson } from './outages';
import type { Soak } from './run';
import { type CreateOptions, Seating } from './seating';
import { leaksIn } from './site/game';

/** Shorter than the site's, so that a stall of a few seconds makes a client give up. */
const HEARTBEAT_MS = 1500;

/** Refusals that a correct client may get when its move coincides with an outage. */
const EXPECTED_REFUSALS: RefusalCode[] = ['offline', 'stale-state', 'not-your-turn', 'match-over'];

export interface SoakMatch {
  seed: string;
  game: Game;
  options: CreateOptions;
  /** Whether a guest sits down and stands up again before the first move. */
  hasLeaver?: boolean;
  /** Its time bank is so short that it is played on through a lull, and has no increment. */
  isBlitz?: boolean;
  /** Its players are connected only to move. */
  isAway?: boolean;
}

export type Seat = Required<SeatCredentials>;

/** One match of the soak: its clients, all that they saw, and the audit of that. */
export class MatchPlay {
  readonly url: string;
  readonly soak: Soak;
  readonly seating: Seating;
  readonly faults: string[] = [];
  readonly #match: SoakMatch;
  readonly #ledger = new Ledger();
  readonly #clocks: ClockAudit;
  readonly #players = new Set<TestClient>();
  /** For each viewer who was sent a secret, the first one. */
  readonly #leaks = new Map<string, string>();
  #connected = 0;
  #moves = 0;

  constructor(url: string, match: SoakMatch, soak: Soak) {
    this.url = url;
    this.soak = soak;
    this.seating = new Seating(url, match.game.name!, match.options);
    this.#match = match;
    this.#clocks = new ClockAudit(soak.server.outages);
  }

  /** Seats the players, and plays to the end with all of them and one spectator connected. */
  async playTogether(): Promise<void> {
    const { seating } = this;
    // The maker connects first, which makes a listed match an open table.
    await untilSynced(this.#connect(await seating.join('Maker')));
    if (this.#match.hasLeaver) await seating.leave(await seating.join('Leaver'));
    while (seating.freeSeat >= 0) this.#connect(await seating.join(`Guest ${seating.freeSeat}`));
    this.#connect({ matchID: seating.matchID });
    await Promise.all([...this.#players].map((player) => this.#takeTurns(player)));
  }

  /** Connects the seat that is to move, and disconnects it once it has. Returns the state after that. */
  async visit(seat: Seat): Promise<State> {
    const stateID = this.#moves;
    const player = this.#connect(seat);
    await this.#takeTurns(player, () => player.confirmed > stateID);
    const state = player.client.getState();
    this.#disconnect(player);
    if (!state || hasFinalRefusal(player)) throw new Error(this.faults.join('\n'));
    return state;
  }

  /** Compares all that was seen with what the host has, and ends the clients. */
  async audit(): Promise<{ faults: string[]; entry: ExpectedEntry }> {
    const { seating, faults } = this;
    const { matchID, names } = seating;
    const { game, options, seed, isBlitz } = this.#match;
    const latecomer = this.#connect({ matchID });
    await untilSynced(latecomer);
    const record = await fetchJson<MatchRecord>(`${this.url}/api/matches/${matchID}/record`);
    const table = await fetchJson<Table>(`${this.url}/api/matches/${matchID}`);
    const bots = Object.keys(options.bots ?? {});
    this.#ledger.audit(record, bots, game.playerView !== undefined);
    this.#search(JSON.stringify([record, table]), 'the public');
    await seating.audit();

    if (isBlitz) {
      for (const [stateID, { ctx }] of record.steps.entries()) {
        this.#clocks.setMover(stateID, Number(ctx.currentPlayer));
      }
      faults.push(...this.#clocks.faults(table));
      this.soak.counts['timed turns interrupted'] += this.#clocks.interrupted;
      if (table.gameover?.reason === 'time') this.soak.counts['losses on time']++;
    } else if (!record.steps.at(-1)?.move) {
      faults.push(`the table ended it, by ${table.gameover?.reason}`);
    }

    const gameover = latecomer.client.getState()?.ctx.gameover;
    const expected = this.#endOf(latecomer);
    for (const player of this.#players) {
      if (!isDeepStrictEqual(this.#endOf(player), expected)) {
        faults.push(`${nameOf(player)} ends unequal to the server`);
      }
      this.#disconnect(player);
    }
    const leaks = [...this.#leaks].map(([viewer, secret]) => `${viewer} was sent ${secret}`);
    return {
      faults: [...seating.faults, ...this.#ledger.faults, ...faults, ...leaks].map(
        (fault) => `${game.name} ${matchID} (${seed}): ${fault}`,
      ),
      entry: { matchID, names, bots, gameover },
    };
  }

  #connect(seat: SeatCredentials): TestClient {
    const player: TestClient = new TestClient(hostTestServer(this.url), this.#match.game, seat, {
      heartbeatMs: HEARTBEAT_MS,
      onFrame: (text) => this.#search(text, nameOf(player), seat.playerID),
    });
    const name = `${nameOf(player)} #${this.#connected++}`;
    player.on('data', (data) => {
      if (data.type !== 'sync' && data.type !== 'update') return;
      const state = data.type === 'sync' ? data.args[1].state : data.args[1];
      this.#ledger.confirmed(name, state._stateID, this.#publicPart(state));
      for (; this.#moves < state._stateID; this.#moves++) {
        this.#clocks.ended(this.#moves);
        this.soak.onMove();
      }
    });
    this.#players.add(player);
    this.soak.clients.add(player);
    return player;
  }

  #disconnect(player: TestClient): void {
    for (const { code } of player.refusals) {
      if (!EXPECTED_REFUSALS.includes(code))
        this.faults.push(`${nameOf(player)} was refused: ${code}`);
    }
    this.#players.delete(player);
    this.soak.clients.delete(player);
    player.client.stop();
  }

  /** Moves whenever the client shows that it is its turn, so a move lost in an outage is made again. */
  async #takeTurns(player: TestClient, hasDone = (): boolean => false): Promise<void> {
    const { client } = player;
    const { game, seed } = this.#match;
    const confirmedState = (): State | undefined => {
      const state = client.getState();
      return state?.isConnected && state._stateID === player.confirmed ? state : undefined;
    };
    const isOver = (): boolean =>
      hasDone() || confirmedState()?.ctx.gameover !== undefined || hasFinalRefusal(player);
    const isMyTurn = (): boolean => Boolean(confirmedState() && client.getState()?.isActive);

    while (!isOver()) {
      await player.until(() => isMyTurn() || isOver());
      await this.soak.mayMove(this.#match);
      if (!isMyTurn()) continue;
      const state = confirmedState()!;
      const move = randomMove(game, state, seededRandom(`${seed}/${state._stateID}`));
      this.#ledger.sent(state._stateID, move);
      this.#clocks.sent(state._stateID);
      client.moves[move.name](...move.args);
      await once(player, 'data');
    }
  }

  #search(text: string, viewer: string, seat?: string): void {
    if (!this.#match.game.playerView) return;
    this.soak.counts['frames searched for secrets']++;
    const [secret] = leaksIn(text, seat);
    if (secret && !this.#leaks.has(viewer)) this.#leaks.set(viewer, secret);
  }

  /** The part of a position on which all viewers must agree. */
  #publicPart({ G, ctx }: Position): Position {
    return { G: this.#match.game.playerView?.({ G, ctx, playerID: null }) ?? G, ctx };
  }

  #endOf({ client }: TestClient): unknown {
    const state = client.getState();
    if (!state) return undefined;
    const log = this.#match.game.playerView ? state.log.length : state.log;
    return { ...this.#publicPart(state), stateID: state._stateID, log };
  }
}

function untilSynced(player: TestClient): Promise<void> {
  return player.until(() => player.confirmed >= 0 || hasFinalRefusal(player));
}

const nameOf = ({ client }: TestClient): string =>
  client.playerID ? `seat ${client.playerID}` : 'spectator';

const hasFinalRefusal = (player: TestClient): boolean => player.refusals.some(({ final }) => final);
