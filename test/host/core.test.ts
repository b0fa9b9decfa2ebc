// match/core is pure: it is given the time, seeds and stored steps, and returns values or throws.

import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { hostGame } from '../../worker/host/hosted-game';
import { reduce } from '../../worker/host/match/core/reduce';
import { newMatch } from '../../worker/host/match/core/setup';

const sources = import.meta.glob<string>(
  ['../../worker/host/match/core/*.ts', '../../worker/host/refused.ts'],
  { query: '?raw', import: 'default', eager: true },
);

const PURE_IMPORT = /^(\.\/[\w-]+$|boardgame\.io|(\.\.\/)+(games|protocol)\/|\.\.\/\.\.\/refused$)/;
const IMPURE =
  /\b(Date|performance|crypto|Math\.random|console|reportError|fetch|set(Timeout|Interval)|scheduler|globalThis|Request|Response|WebSocket\w*|DurableObject\w*|S\w+Storage\w*)\b/;

function faultsOf(file: string, source: string): string[] {
  const code = source.replace(/\/\*[^]*?\*\/|\/\/.*/g, '');
  const imports = [...code.matchAll(/(?:^import (type )?[^;]*?|from |import\()'(.+)'/gm)];
  const isAllowed = ([, isType, path]: RegExpMatchArray) =>
    path.startsWith('./')
      ? file.includes('/core/')
      : PURE_IMPORT.test(path) || (isType && path === '../../hosted-game');
  return [
    ...imports.filter((found) => !isAllowed(found)).map((found) => `${file} imports ${found[2]}`),
    ...(IMPURE.exec(code)?.slice(0, 1) ?? []).map((name) => `${file} uses ${name}`),
  ];
}

test('match/core has no storage, socket, clock, randomness or log of its own', () => {
  expect(Object.keys(sources).length).toBeGreaterThan(20);
  expect(Object.entries(sources).flatMap((entry) => faultsOf(...entry))).toEqual([]);
});

test.for([
  ["import { logError } from '../../log';", 'imports ../../log'],
  ["import type { Room } from '../runtime/room';", 'imports ../runtime/room'],
  ["import { hostGame } from '../../hosted-game';", 'imports ../../hosted-game'],
  ["export * from 'cloudflare:workers';", 'imports cloudflare:workers'],
  ['const now = Date.now();', 'uses Date'],
  ['console.error(fault);', 'uses console'],
  ['function save(sql: SqlStorage) {}', 'uses SqlStorage'],
])('the check notices %s', ([source, fault]) => {
  expect(faultsOf('/core/a.ts', source)).toEqual([`/core/a.ts ${fault}`]);
});

test('outside production, a class that a move in a stage leaves in G is still found by its path', () => {
  const moves = { keep: { move: ({ G }) => void (G.seen = new Set()), client: false } };
  const turn = { activePlayers: { all: 'look' }, stages: { look: { moves } } };
  const game = hostGame({ setup: () => ({}), phases: { only: { start: true, turn } } });
  const options = { gameName: 'default', numPlayers: 2, unlisted: true };
  const match = newMatch(game, options, { matchID: 'm', seed: 's', now: 0 }, DEFAULT_LIMITS);
  const play = { type: 'move', name: 'keep', args: [], stateID: 0 } as const;
  const made = { type: 'MAKE_MOVE', payload: { type: 'keep', args: [], playerID: '0' } };

  expect(() => game.reduce(structuredClone(match.step.state), made)).toThrow('is not JSON');
  expect(() => reduce(match, '0', play, { _undo: [], _redo: [] })).toThrow('G.seen is a Set');
});
