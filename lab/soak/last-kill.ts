// The matches that the soak's last kill cuts off. Nobody comes back to them, so only the host itself
// can put their entries in the directory right.

import type { Game } from 'boardgame.io';
import { makeMove, Visitor, type VisitorSocket } from '../harness/visitor';
import { type ExpectedEntry, fetchListing } from './listing';

/** How far a match has come at the kill. */
const STAGES = ['open', 'playing', 'just over'] as const;

async function setUp(visitor: Visitor, game: Game, stage: (typeof STAGES)[number]) {
  const maker = await visitor.create(game);
  const sockets = [await visitor.connect(game, maker)];
  if (stage !== 'open') {
    sockets.push(await visitor.connect(game, await visitor.join(game, maker.matchID)));
    // Nobody may resign before they have moved.
    for (const moved = new Set(); moved.size < 2; await makeMove(game, sockets)) {
      moved.add(sockets[0].state!.ctx.currentPlayer);
    }
  }
  return { stage, matchID: maker.matchID, sockets };
}

const resultOf = ([socket]: VisitorSocket[]): unknown => socket.state!.ctx.gameover;

/** Brings a listed match of each game to each stage, and calls `kill`. */
export async function abandonMatches(
  url: string,
  games: Game[],
  kill: () => Promise<void>,
): Promise<{ entries: ExpectedEntry[]; faults: string[] }> {
  const visitor = new Visitor(url);
  const matches = await Promise.all(
    games.flatMap((game) => STAGES.map((stage) => setUp(visitor, game, stage))),
  );
  const { tables } = await fetchListing(url);
  const faults = matches
    .filter(({ stage, matchID }) => stage === 'open' && !tables.some((t) => t.matchID === matchID))
    .map(({ matchID }) => `${matchID} was not an open table while its maker waited`);

  const ending = matches.filter(({ stage }) => stage === 'just over');
  await Promise.all(ending.map(({ sockets }) => sockets[0].resign()));
  await kill();

  const entries = matches.map(({ matchID, sockets }) => {
    const names = [0, 1].map((seat) => sockets.at(seat) && Visitor.NAME);
    return { matchID, names, bots: [], gameover: resultOf(sockets) };
  });
  return { entries, faults };
}
