import { expect, test } from 'vitest';
import { loadGame, savedGames, saveGame } from '../../client/storage/saved-games';

function save(id: string, { moves = 1, over = false, padding = 0 } = {}) {
  const ctx = { gameover: over ? { draw: true } : undefined };
  const steps = [
    { G: 'x'.repeat(padding), ctx },
    ...Array.from({ length: moves }, () => ({ G: 0, ctx, move: {} })),
  ];
  saveGame(id, { record: { game: 'ringo', players: [{}, {}], steps } });
}

test('room is made from games never begun, then finished ones, never for size from one in play', () => {
  save('in play', { padding: 1_500_000 });
  save('finished', { over: true, padding: 500_000 });
  for (let game = 0; game < 30; game++) save(`unbegun ${game}`, { moves: 0 });
  expect(savedGames()).toHaveLength(20);
  expect(loadGame('finished')).toBeDefined();

  save('large', { padding: 1_500_000 });
  expect(savedGames().map(({ id }) => id)).toEqual(['large', 'in play']);
  expect(loadGame('finished')).toBeUndefined();
});
