// Whole matches as people play them on the site, from the home page to the match's deletion.

import type { Game } from 'boardgame.io';
import { Carrom, Ringo } from '../../games';
import { seededRandom, type Random } from '../../games/random';
import { INTENTS_PER_MOVE } from '../../protocol/intent';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import type { TableOptions } from '../../protocol/table';
import { randomMove, type ScriptedMove, scriptGames } from '../harness/moves';
import { SitePlayer } from '../harness/site-player';
import { Visitor } from '../harness/visitor';
import type { MeteredServer } from '../metered/server';

const HOUR_MS = 3_600_000;
export const BANK = { kind: 'bank', seconds: 900, increment: 10 } as const;
const BEST_OF_THREE = { length: 'match' };

/** A page with a running clock asks for the host's time this often. */
const TIME_CHECK_MS = 30_000;

export interface Scenario {
  game: Game;
  body: TableOptions & { unlisted?: boolean; setupData?: unknown };
  /** Without one, the person moves by `random`. */
  script?: ScriptedMove[];
  random?: Random;
  moveMs: number;
  /** Both have notifications on, and open the page only to move. */
  byNotification?: boolean;
  /** The board shows the other player each aim, in as many intents as the site ever sends. */
  aims?: boolean;
  /** The players use a client of their own, and none of the site's pages. */
  withoutPages?: boolean;
}

function medianGame(game: Game, count: number, shortest: number): ScriptedMove[] {
  return scriptGames(game, count, shortest).sort((a, b) => a.length - b.length)[count >> 1];
}

export function withSetup(game: Game, setupData: unknown): Game {
  return { ...game, setup: (context) => game.setup!(context, setupData) };
}

export function makeScenarios(): Record<string, Scenario> {
  const [ringo, carrom] = [Ringo, Carrom] as Game[];
  const live = { game: ringo, script: medianGame(ringo, 100, 50), moveMs: 5000 };
  return {
    'Ringo by link': { ...live, body: {} },
    'Ringo, 15 min + 10 s': { ...live, body: { clock: BANK } },
    'Ringo, listed': { ...live, body: { unlisted: false } },
    'Ringo against a seated bot': {
      ...live,
      script: undefined,
      random: seededRandom(1),
      body: { bots: { 1: 1 } },
    },
    'Ringo, a day a move, by notification': {
      ...live,
      body: { clock: { kind: 'move', seconds: 86_400 } },
      moveMs: 4 * HOUR_MS,
      byNotification: true,
    },
    'Carrom, one board': {
      game: carrom,
      body: {},
      script: medianGame(carrom, 5, 0),
      aims: true,
      moveMs: 10_000,
    },
    'Carrom, best of three': {
      game: carrom,
      body: { setupData: BEST_OF_THREE },
      script: medianGame(withSetup(carrom, BEST_OF_THREE), 5, 0),
      aims: true,
      moveMs: 10_000,
    },
    'Carrom against a seated bot': {
      game: carrom,
      body: { setupData: BEST_OF_THREE, bots: { 1: 1 } },
      random: seededRandom(1),
      aims: true,
      moveMs: 10_000,
    },
  };
}

async function sitDown(server: MeteredServer, scenario: Scenario): Promise<SitePlayer[]> {
  const { game, body, withoutPages } = scenario;
  const people = body.bots ? 1 : 2;
  const players = Array.from(
    { length: people },
    (_, id) => new SitePlayer(new Visitor(server.url, `10.0.0.${id}`), withoutPages),
  );
  await players[0].lookAtHome();
  const options = { numPlayers: 2, unlisted: true, ...body };
  const created = await players[0].visitor.request(`/games/${game.name}/create`, options);
  const { matchID } = JSON.parse(created.text) as { matchID: string };
  for (const player of players) {
    player.seat = await player.visitor.join(game, matchID);
    await player.openMatch(game, { fromOutside: player !== players[0] && options.unlisted });
    await server.advance(TIME_CHECK_MS);
  }
  return players;
}

/** Makes the move that follows a state, and tells whether that has ended the match. */
export async function playMove(
  server: MeteredServer,
  scenario: Scenario,
  players: SitePlayer[],
  stateID: number,
): Promise<boolean> {
  const { game, body, script, moveMs, byNotification, aims, random } = scenario;
  const scripted = script?.[stateID];
  const player = players[scripted?.seat ?? 0];
  if (!player.socket) await player.openMatch(game, { fromOutside: true });
  const socket = player.socket!;
  await socket.until(() => socket.state!._stateID >= stateID);
  // If the state is further on, this move was the bot's.
  if (socket.state!._stateID === stateID && (script || socket.state!.ctx.currentPlayer === '0')) {
    const { name, args } = scripted ?? randomMove(game, socket.state!, random!);
    for (let sent = 0; aims && sent < INTENTS_PER_MOVE; sent++) {
      socket.send({ type: 'intent', stateID, values: [sent, 12.35, 0.5] });
    }
    socket.send({ type: 'move', name, args, stateID });
  } else if (socket.state!._stateID === stateID) socket.wakeIfReminded();
  await socket.until(() => socket.state!._stateID > stateID);
  if (socket.state!.ctx.gameover) return true;
  if (byNotification) {
    await player.closeMatch();
    // A notification waits a few seconds, in case its player comes back.
    await server.advance(TIME_CHECK_MS);
  } else if (body.clock && (stateID * moveMs) % TIME_CHECK_MS === 0) {
    for (const each of players) each.socket!.send({ type: 'time' });
  }
  return false;
}

/** Returns the number of moves. `pushEndpoint` stands in for a push service. */
export async function playMatch(server: MeteredServer, scenario: Scenario, pushEndpoint = '') {
  const players = await sitDown(server, scenario);
  for (const player of scenario.byNotification ? players : []) {
    await player.subscribe(pushEndpoint);
    await player.closeMatch();
  }
  let moves = 0;
  do await server.advance(scenario.moveMs);
  while (!(await playMove(server, scenario, players, moves++)));
  for (const player of players) await player.closeMatch();
  for (const player of players) await player.lookAtHome();
  return moves;
}

/** Moves time on until every match has deleted itself: day by day, so that each alarm fires in turn. */
export async function passRetention(server: MeteredServer): Promise<void> {
  for (let day = 0; day <= DEFAULT_LIMITS.idleDays + 31; day++) await server.advance(24 * HOUR_MS);
}
