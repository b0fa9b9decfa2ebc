import { expect, test } from 'vitest';

const sources = import.meta.glob<string>('../../worker/host/match/core/*.ts', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const PURE_IMPORT =
  /^(\.\/|boardgame\.io|(\.\.\/){4}(games|protocol)\/|(\.\.\/){2}(backoff|hosted-game|log|refused)$)/;
const IMPURE = /\b(Date|crypto|Math\.random|WebSocket\w*|DurableObject\w*|SqlStorage\w*)\b/;

test('match/core uses no storage, socket, clock or randomness of its own', () => {
  expect(Object.keys(sources)).not.toEqual([]);
  for (const [file, source] of Object.entries(sources)) {
    expect(source, file).not.toMatch(IMPURE);
    for (const [, path] of source.matchAll(/ from '(.+)';/g))
      expect(path, file).toMatch(PURE_IMPORT);
  }
});
