import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Game, State } from 'boardgame.io';
import { seededRandom } from '../../games/random';
import type { MatchRecord } from '../../protocol/record';
import type { RefusalCode } from '../../protocol/refusals';
import type { TableOptions } from '../../protocol/table';
import { randomMove } from '../harness/moves';
import { Player } from '../harness/player';
import { openMatch, type SeatCredentials, type TestServer } from '../harness/test-server';
import { Ledger } from './ledger';

/** Shorter than the site's, so that a stall of a few seconds makes a client give up. */
const HEARTBEAT_MS = 1500;

/** What an honest player may be told when a move crosses an outage. */
const HARMLESS: RefusalCode[] = ['offline', 'stale-state', 'not-your-turn', 'match-over'];

export interface Plan {
  seed: string;
  game: Game;
  options: TableOptions & { numPlayers: number; setupData?: unknown };
}

export interface Pace {
  /** Settles when a player may make the next move. */
  mayMove(): Promise<void>;
  onMove(): void;
}

/** Plays a match to its end with a spectator beside it, and gives what went wrong. */
export async function playMatch(venue: TestServer, plan: Plan, pace: Pace): Promise<string[]> {
  const { game, options } = plan;
  const tickets = await retry(() => openMatch(venue.url, game.name!, { ...options }));
  const { matchID } = tickets[0];
  const ledger = new Ledger();
  let moves = 0;

  const connect = (ticket: SeatCredentials): Player => {
    const player = new Player(venue, game, ticket, { heartbeatMs: HEARTBEAT_MS });
    player.on('data', (data) => {
      if (data.type !== 'sync' && data.type !== 'update') return;
      const state = data.type === 'sync' ? data.args[1].state : data.args[1];
      ledger.confirmed(`${nameOf(player)} #${players.indexOf(player)}`, state._stateID, state);
      for (; moves < state._stateID; moves++) pace.onMove();
    });
    return player;
  };
  const players: Player[] = [...tickets, { matchID }].map(connect);
  await Promise.all(players.map((player) => takeTurns(player, plan, pace, ledger)));

  const latecomer = connect({ matchID });
  players.push(latecomer);
  await latecomer.until(() => latecomer.confirmed >= 0 || isShutOut(latecomer));
  const record = await retry(async () => {
    const response = await fetch(`${venue.url}/api/matches/${matchID}/record`);
    return (await response.json()) as MatchRecord;
  });
  ledger.audit(record, Object.keys(options.bots ?? {}));

  for (const player of players) {
    if (!isDeepStrictEqual(viewOf(player), viewOf(latecomer))) {
      ledger.faults.push(`${nameOf(player)} ends unequal to the server`);
    }
    for (const { code } of player.refusals.filter(({ code }) => !HARMLESS.includes(code))) {
      ledger.faults.push(`${nameOf(player)} was refused: ${code}`);
    }
  }
  for (const { client } of players) client.stop();
  return ledger.faults.map((fault) => `${game.name} ${matchID} (${plan.seed}): ${fault}`);
}

/** Moves whenever the screen says so, as a person would: again, if an outage undid the move. */
async function takeTurns(player: Player, plan: Plan, pace: Pace, ledger: Ledger): Promise<void> {
  const { client } = player;
  const settled = (): State | undefined => {
    const state = client.getState();
    return state?.isConnected && state._stateID === player.confirmed ? state : undefined;
  };
  const isOver = (): boolean => settled()?.ctx.gameover !== undefined || isShutOut(player);
  const isMyTurn = (): boolean => Boolean(settled() && client.getState()?.isActive);

  while (!isOver()) {
    await player.until(() => isMyTurn() || isOver());
    await pace.mayMove();
    if (!isMyTurn()) continue;
    const state = settled()!;
    const move = randomMove(plan.game, state, seededRandom(`${plan.seed}/${state._stateID}`));
    ledger.sent(state._stateID, move);
    client.moves[move.name](...move.args);
    await once(player, 'data');
  }
}

const nameOf = ({ client }: Player): string =>
  client.playerID ? `seat ${client.playerID}` : 'spectator';

const isShutOut = (player: Player): boolean => player.refusals.some(({ final }) => final);

function viewOf({ client }: Player): unknown {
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
