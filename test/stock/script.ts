import { expect } from 'vitest';
import { seededRandom } from '../../games/random';
import type { Pick, Trial } from './games/trial';
import type { Servers } from './servers';
import { tryOnBoth, Twins } from './twins';

const MOST_TRIES = 600;

/**
 * Plays a seeded script to the end of a match on both servers, comparing every client after every
 * try. Now and then the wrong seat tries, or somebody reloads.
 */
export async function playScript(servers: Servers, trial: Trial<never>, numPlayers: number) {
  const random = seededRandom(`${trial.game.name} ${numPlayers}`);
  const pick: Pick = (choices) => choices[Math.floor(random() * choices.length)];
  const twins = new Twins(servers, trial.game);
  await twins.both((table) => table.open(numPlayers));
  expect(twins.host.views()).toEqual(twins.stock.views());

  const taken = new Set<string>();
  const refused = new Set<string>();
  const tryOnce = async () => {
    const { G, ctx } = twins.truth;
    const active = ctx.activePlayers ? Object.keys(ctx.activePlayers) : [ctx.currentPlayer];
    const playerID = pick(random() < 0.1 ? ctx.playOrder : active);
    const action = pick(trial.tries({ G, ctx, playerID, pick }));
    const label =
      'name' in action ? `${'stale' in action ? 'stale ' : ''}${action.name}` : action.kind;
    ((await tryOnBoth(twins, Number(playerID), action)) ? taken : refused).add(label);
  };
  const reload = async () => {
    const index = pick([...twins.host.players.keys()]);
    await twins.both((table) => table.connect(index));
    expect(twins.host.views(), `client ${index} reloads`).toEqual(twins.stock.views());
  };

  for (let tries = 0; twins.truth.ctx.gameover === undefined; tries++) {
    expect(tries, 'tries before the match ends').toBeLessThan(MOST_TRIES);
    await (random() < 0.05 ? reload() : tryOnce());
  }
  await tryOnce();
  await reload();
  return { twins, taken, refused };
}
