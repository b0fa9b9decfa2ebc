import { expect } from 'vitest';
import { seededRandom } from '../../games/random';
import type { TestServer } from '../../lab/harness/test-server';
import type { Picker, TestGame } from './games/test-game';
import type { Servers } from './servers';
import { tryOnBoth, MatchPair } from './match-pair';

const MAX_TRIES = 600;

/**
 * Plays a seeded script to the end of a match on both servers, comparing every client after every
 * try. Now and then the wrong seat tries, or somebody reloads.
 */
export async function playScript(
  servers: Servers,
  testGame: TestGame<never>,
  numPlayers: number,
  reachHost?: (url: string) => TestServer,
) {
  const random = seededRandom(`${testGame.game.name} ${numPlayers}`);
  const pick: Picker = (choices) => choices[Math.floor(random() * choices.length)];
  const pair = new MatchPair(servers, testGame.game, reachHost);
  await pair.both((match) => match.open(numPlayers));
  expect(pair.host.views()).toEqual(pair.stock.views());

  const taken = new Set<string>();
  const refused = new Set<string>();
  const tryOnce = async () => {
    const { G, ctx } = pair.stockState;
    const active = ctx.activePlayers ? Object.keys(ctx.activePlayers) : [ctx.currentPlayer];
    const playerID = pick(random() < 0.1 ? ctx.playOrder : active);
    const action = pick(testGame.candidates({ G, ctx, playerID, pick }));
    const label =
      'name' in action ? `${'stale' in action ? 'stale ' : ''}${action.name}` : action.kind;
    ((await tryOnBoth(pair, Number(playerID), action)) ? taken : refused).add(label);
  };
  const reload = async () => {
    const index = pick([...pair.host.players.keys()]);
    await pair.both((match) => match.connect(index));
    expect(pair.host.views(), `client ${index} reloads`).toEqual(pair.stock.views());
  };

  for (let tries = 0; pair.stockState.ctx.gameover === undefined; tries++) {
    expect(tries, 'tries before the match ends').toBeLessThan(MAX_TRIES);
    await (random() < 0.05 ? reload() : tryOnce());
  }
  await tryOnce();
  await reload();
  return { pair, taken, refused };
}
