import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { Game, State } from 'boardgame.io';
import { seededRandom } from '../../games/random';
import type { MatchRecord } from '../../protocol/record';
import type { RefusalCode } from '../../protocol/refusals';
import { randomMove } from '../harness/moves';
import { TestClient } from '../harness/client';
import type { SeatCredentials, TestServer } from '../harness/test-server';
import { Ledger } from './ledger';
import type { ExpectedEntry } from './listing';
import { fetchJson } from './retry';
import { type CreateOptions, Seating } from './seating';

/** Shorter than the site's, so that a stall of a few seconds makes a client give up. */
const HEARTBEAT_MS = 1500;

/** Refusals that a correct client may get when its move coincides with an outage. */
const EXPECTED_REFUSALS: RefusalCode[] = ['offline', 'stale-state', 'not-your-turn', 'match-over'];

export interface SoakMatch {
  seed: string;
  game: Game;
  options: CreateOptions;
  /** Whether a guest sits down and stands up again before the first move. */
  hasLeaver: boolean;
}

export interface Pacer {
  /** Resolves when a player may make the next move. */
  mayMove(): Promise<void>;
  onMove(): void;
  /** The clients that are in a match at present. */
  readonly clients: Set<TestClient>;
}

export interface MatchResult {
  faults: string[];
  /** How many creates and joins an outage interrupted. */
  resent: number;
  entry: ExpectedEntry;
}

/** Seats the players of a match, and plays it to its end with one spectator. */
export async function playMatch(
  server: TestServer,
  match: SoakMatch,
  pacer: Pacer,
): Promise<MatchResult> {
  const { game, options } = match;
  const seating = new Seating(server.url, game.name!, options);
  await seating.create();
  const { matchID } = seating;
  const players: TestClient[] = [];
  const ledger = new Ledger();
  let moves = 0;

  const connect = (seat: SeatCredentials): TestClient => {
    const player = new TestClient(server, game, seat, { heartbeatMs: HEARTBEAT_MS });
    player.on('data', (data) => {
      if (data.type !== 'sync' && data.type !== 'update') return;
      const state = data.type === 'sync' ? data.args[1].state : data.args[1];
      ledger.confirmed(`${nameOf(player)} #${players.indexOf(player)}`, state._stateID, state);
      for (; moves < state._stateID; moves++) pacer.onMove();
    });
    players.push(player);
    pacer.clients.add(player);
    return player;
  };
  // The maker connects first, which makes a listed match an open table.
  await untilSynced(connect(await seating.join('Maker')));
  if (match.hasLeaver) await seating.leave(await seating.join('Leaver'));
  while (seating.freeSeat >= 0) connect(await seating.join(`Guest ${seating.freeSeat}`));
  connect({ matchID });
  await Promise.all(players.map((player) => takeTurns(player, match, pacer, ledger)));

  const latecomer = connect({ matchID });
  await untilSynced(latecomer);
  const bots = Object.keys(options.bots ?? {});
  ledger.audit(await fetchJson<MatchRecord>(`${server.url}/api/matches/${matchID}/record`), bots);
  await seating.audit();

  for (const player of players) {
    if (!isDeepStrictEqual(viewOf(player), viewOf(latecomer))) {
      ledger.faults.push(`${nameOf(player)} ends unequal to the server`);
    }
    for (const { code } of player.refusals) {
      if (EXPECTED_REFUSALS.includes(code)) continue;
      ledger.faults.push(`${nameOf(player)} was refused: ${code}`);
    }
  }
  const gameover = latecomer.client.getState()?.ctx.gameover;
  for (const player of players) {
    pacer.clients.delete(player);
    player.client.stop();
  }
  const faults = [...seating.faults, ...ledger.faults];
  return {
    faults: faults.map((fault) => `${game.name} ${matchID} (${match.seed}): ${fault}`),
    resent: seating.resent,
    entry: { matchID, names: seating.names, bots, gameover },
  };
}

function untilSynced(player: TestClient): Promise<void> {
  return player.until(() => player.confirmed >= 0 || hasFinalRefusal(player));
}

/**
 * Moves whenever the client shows that it is its turn, so a move lost in an outage is made again.
 */
async function takeTurns(
  player: TestClient,
  match: SoakMatch,
  pacer: Pacer,
  ledger: Ledger,
): Promise<void> {
  const { client } = player;
  const confirmedState = (): State | undefined => {
    const state = client.getState();
    return state?.isConnected && state._stateID === player.confirmed ? state : undefined;
  };
  const isOver = (): boolean =>
    confirmedState()?.ctx.gameover !== undefined || hasFinalRefusal(player);
  const isMyTurn = (): boolean => Boolean(confirmedState() && client.getState()?.isActive);

  while (!isOver()) {
    await player.until(() => isMyTurn() || isOver());
    await pacer.mayMove();
    if (!isMyTurn()) continue;
    const state = confirmedState()!;
    const move = randomMove(match.game, state, seededRandom(`${match.seed}/${state._stateID}`));
    ledger.sent(state._stateID, move);
    client.moves[move.name](...move.args);
    await once(player, 'data');
  }
}

const nameOf = ({ client }: TestClient): string =>
  client.playerID ? `seat ${client.playerID}` : 'spectator';

const hasFinalRefusal = (player: TestClient): boolean => player.refusals.some(({ final }) => final);

function viewOf({ client }: TestClient): unknown {
  const { G, ctx, _stateID, log } = client.getState() ?? {};
  return { G, ctx, _stateID, log };
}
