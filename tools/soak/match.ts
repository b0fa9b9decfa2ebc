import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Game, State } from 'boardgame.io';
import { seededRandom } from '../../games/random';
import type { MatchRecord } from '../../protocol/record';
import type { RefusalCode } from '../../protocol/refusals';
import type { TableOptions } from '../../protocol/table';
import { randomMove } from '../harness/moves';
import { TestClient } from '../harness/client';
import { openMatch, type SeatCredentials, type TestServer } from '../harness/test-server';
import { Ledger } from './ledger';

/** Shorter than the site's, so that a stall of a few seconds makes a client give up. */
const HEARTBEAT_MS = 1500;

/** Refusals that a correct client may get when its move coincides with an outage. */
const EXPECTED_REFUSALS: RefusalCode[] = ['offline', 'stale-state', 'not-your-turn', 'match-over'];

export interface SoakMatch {
  seed: string;
  game: Game;
  options: TableOptions & { numPlayers: number; setupData?: unknown };
}

export interface Pacer {
  /** Resolves when a player may make the next move. */
  mayMove(): Promise<void>;
  onMove(): void;
}

/** Plays a match to its end with one spectator, and returns the faults found. */
export async function playMatch(
  server: TestServer,
  match: SoakMatch,
  pacer: Pacer,
): Promise<string[]> {
  const { game, options } = match;
  const seats = await retry(() => openMatch(server.url, game.name!, { ...options }));
  const { matchID } = seats[0];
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
    return player;
  };
  const players: TestClient[] = [...seats, { matchID }].map(connect);
  await Promise.all(players.map((player) => takeTurns(player, match, pacer, ledger)));

  const latecomer = connect({ matchID });
  players.push(latecomer);
  await latecomer.until(() => latecomer.confirmed >= 0 || hasFinalRefusal(latecomer));
  const record = await retry(async () => {
    const response = await fetch(`${server.url}/api/matches/${matchID}/record`);
    return (await response.json()) as MatchRecord;
  });
  ledger.audit(record, Object.keys(options.bots ?? {}));

  for (const player of players) {
    if (!isDeepStrictEqual(viewOf(player), viewOf(latecomer))) {
      ledger.faults.push(`${nameOf(player)} ends unequal to the server`);
    }
    for (const { code } of player.refusals) {
      if (EXPECTED_REFUSALS.includes(code)) continue;
      ledger.faults.push(`${nameOf(player)} was refused: ${code}`);
    }
  }
  for (const { client } of players) client.stop();
  return ledger.faults.map((fault) => `${game.name} ${matchID} (${match.seed}): ${fault}`);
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

/** Tries again while the server is down. A refusal is an answer, and is not tried again. */
async function retry<Result>(request: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      await sleep(200);
    }
  }
}
