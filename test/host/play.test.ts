import { describe, expect, test } from 'vitest';
import { Carrom, Ringo } from '../../games';
import { seededRandom } from '../../games/random';
import { connect, recordOf, flushAll, startMatch } from './support/people';

describe.each([
  { game: Ringo, body: { setupData: { legs: 2 } } },
  { game: Carrom, body: { numPlayers: 4, setupData: { rules: 'icf' } } },
])('$game.name', ({ game, body }) => {
  test('is played to its end, and everybody sees the same match', async () => {
    const { match, people } = await startMatch(game, body);
    const watcher = await connect(match);
    const random = seededRandom(game.name);
    while (watcher.state.ctx.gameover === undefined) {
      await people[Number(watcher.table.toMove[0])].moveAtRandom(random);
      await flushAll(watcher, ...people);
    }

    const latecomer = await connect(match);
    for (const person of [watcher, ...people]) {
      expect(person.refusals).toEqual([]);
      expect(person.state).toEqual(latecomer.state);
    }
    expect(watcher.table).toMatchObject({ status: 'over', gameover: watcher.state.ctx.gameover });
    const { steps } = await recordOf(match);
    expect(steps).toHaveLength(watcher.state._stateID + 1);
    expect(steps.at(-1)).toMatchObject({ G: watcher.state.G, ctx: watcher.state.ctx });
  });
});
