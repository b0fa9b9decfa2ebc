// What whole matches cost in rows, calls and storage, from their creation to their deletion.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Game } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import { Carrom, Ringo } from '../../../games';
import { seededRandom } from '../../../games/random';
import type { TimeControl } from '../../../protocol/table';
import { randomMove } from '../../harness/moves';
import { openMatch, type TestServer } from '../../harness/test-server';
import { formatNumber, printTable } from '../report';
import { TransportMatch, type ScriptedMove } from './match';
import { scriptGames } from './scripts';
import { expire, usageOf, type Usage } from './usage';

/**
 * Alarms cost rows only as time passes, so Ringo is played at a person's pace, twenty times faster:
 * five seconds a move, under clocks of 5 minutes + 3 s, and of 60 s a move.
 */
const THINKING_MS = 250;
const BANK: TimeControl = { kind: 'bank', seconds: 15, increment: 0.15 };
const PER_MOVE: TimeControl = { kind: 'move', seconds: 3 };

const BEST_OF_THREE = { length: 'match' };

interface PlayedMatch {
  matchID: string;
  moves: number;
}

function ofMedianLength(games: ScriptedMove[][]): ScriptedMove[] {
  return games.toSorted((a, b) => a.length - b.length)[games.length >> 1];
}

async function playScript(
  opening: Promise<TransportMatch>,
  moves: ScriptedMove[],
  thinkingMs = THINKING_MS,
): Promise<PlayedMatch> {
  const match = await opening;
  const { matchID } = match;
  for (const move of moves) {
    await sleep(thinkingMs);
    await match.play(move);
  }
  match.close();
  return { matchID, moves: moves.length };
}

/** Random moves against the weakest bot, whose own seeds differ in each run. */
async function playBot(server: TestServer, game: Game): Promise<PlayedMatch> {
  const [seat] = await openMatch(server.url, game.name!, { numPlayers: 2, bots: { 1: 1 } });
  const client = Client({ game, ...seat, multiplayer: server.multiplayer(), debug: false });
  const random = seededRandom(1);
  client.start();
  for (let movedAt = -1; ; await sleep(THINKING_MS)) {
    const state = client.getState();
    if (state?.ctx.gameover) {
      client.stop();
      return { matchID: seat.matchID, moves: state._stateID };
    }
    if (!state?.isActive || state._stateID === movedAt) continue;
    movedAt = state._stateID;
    const { name, args } = randomMove(game, state, random);
    client.moves[name](...args);
  }
}

/** `ringoGames` are whole games, of which one is played. `server` is the metered host. */
export async function reportStorage(
  server: TestServer,
  ringoGames: ScriptedMove[][],
): Promise<void> {
  const [ringo, carrom] = [Ringo, Carrom] as Game[];
  const ringoMoves = ofMedianLength(ringoGames);
  const bestOfThree: Game = {
    ...carrom,
    setup: (context) => carrom.setup!(context, BEST_OF_THREE),
  };
  const carromMoves = ofMedianLength(scriptGames(bestOfThree, 5, 0));
  const playRingo = (options = {}) =>
    playScript(TransportMatch.open(server, ringo, options), ringoMoves);
  const playing = {
    'Ringo, no clock': playRingo(),
    'Ringo, 5 min + 3 s': playRingo({ clock: BANK }),
    'Ringo, 60 s a move': playRingo({ clock: PER_MOVE }),
    'Ringo, no clock, listed': playRingo({ unlisted: false }),
    'Ringo, no clock, a bot': playBot(server, ringo),
    'Carrom, best of three': playScript(
      TransportMatch.open(server, carrom, { setupData: BEST_OF_THREE }),
      carromMoves,
      0,
    ),
  };
  const played = await Promise.all(Object.values(playing));
  await sleep(THINKING_MS);

  const rows: string[][] = [];
  for (const [index, name] of Object.keys(playing).entries()) {
    const { matchID, moves } = played[index];
    // Only the listed match has called the directory.
    const objects = name.endsWith('listed') ? [matchID, 'directory'] : [matchID];
    const read = () => Promise.all(objects.map((object) => usageOf(server.url, object)));
    const before = await read();
    await expire(server.url, matchID);
    const after = await read();
    const written = total(before, 'rowsWritten');
    rows.push([
      name,
      formatNumber(moves),
      formatNumber(written),
      formatNumber(written / moves, 2),
      formatNumber(total(after, 'rowsWritten')),
      formatNumber(total(after, 'calls')),
      formatNumber(total(after, 'messages')),
      formatNumber(before[0].storedBytes / 1000),
    ]);
  }
  printTable('A whole match', [
    [
      'Match',
      'Moves',
      'Rows written',
      'Rows a move',
      'With deletion',
      'Object calls',
      'Messages',
      'kB stored',
    ],
    ...rows,
  ]);
}

function total(usages: Usage[], field: keyof Usage): number {
  return usages.reduce((sum, usage) => sum + usage[field], 0);
}
