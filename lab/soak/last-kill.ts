// The matches that the soak's last kill cuts off. Nobody comes back to them, so only the host itself
// can put their entries in the directory right.

import type { Game } from 'boardgame.io';
import type { MatchTransport } from '../../client/transport';
import { seededRandom } from '../../games/random';
import { TestClient } from '../harness/client';
import { randomMove } from '../harness/moves';
import type { TestServer } from '../harness/test-server';
import { type ExpectedEntry, fetchListing } from './listing';
import { Seating } from './seating';

/** How far a match has come at the kill. */
const STAGES = ['open', 'playing', 'just over'] as const;

interface AbandonedMatch {
  stage: (typeof STAGES)[number];
  seating: Seating;
  players: TestClient[];
}

async function setUp(
  server: TestServer,
  game: Game,
  stage: AbandonedMatch['stage'],
): Promise<AbandonedMatch> {
  const seating = new Seating(server.url, game.name!, { numPlayers: 2, unlisted: false });
  await seating.create();
  const players: TestClient[] = [];
  for (const name of stage === 'open' ? ['Maker'] : ['Maker', 'Guest']) {
    const player = new TestClient(server, game, await seating.join(name));
    await player.until(() => player.confirmed >= 0);
    players.push(player);
  }
  // Nobody may resign before they have moved.
  const waiting = new Set(stage === 'open' ? [] : players);
  const random = seededRandom(stage);
  while (waiting.size > 0) {
    const mover = players.find(({ client }) => client.getState()?.isActive)!;
    const next = mover.confirmed + 1;
    const { name, args } = randomMove(game, mover.client.getState()!, random);
    mover.client.moves[name](...args);
    for (const player of players) await player.until(() => player.confirmed >= next);
    waiting.delete(mover);
  }
  return { stage, seating, players };
}

const resultOf = ({ client }: TestClient): unknown => client.getState()?.ctx.gameover;

async function resign([player]: TestClient[]): Promise<void> {
  (player.transport as MatchTransport).act({ type: 'resign' });
  await player.until(() => resultOf(player));
}

/** Brings a listed match of each game to each stage, calls `kill`, and ends their clients. */
export async function abandonMatches(
  server: TestServer,
  games: Game[],
  kill: () => Promise<void>,
): Promise<{ entries: ExpectedEntry[]; faults: string[] }> {
  const matches = await Promise.all(
    games.flatMap((game) => STAGES.map((stage) => setUp(server, game, stage))),
  );
  const at = (wanted: AbandonedMatch['stage']) => matches.filter(({ stage }) => stage === wanted);
  const { tables } = await fetchListing(server.url);
  const faults = at('open')
    .filter(({ seating }) => !tables.some(({ matchID }) => matchID === seating.matchID))
    .map(({ seating }) => `${seating.matchID} was not an open table while its maker waited`);

  await Promise.all(at('just over').map(({ players }) => resign(players)));
  await kill();

  const entries = matches.map(({ seating: { matchID, names }, players }) => ({
    matchID,
    names,
    bots: [],
    gameover: resultOf(players[0]),
  }));
  for (const { client } of matches.flatMap(({ players }) => players)) client.stop();
  return { entries, faults: [...faults, ...matches.flatMap(({ seating }) => seating.faults)] };
}
