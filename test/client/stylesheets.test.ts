import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** Newer than the oldest browsers in docs/playing/site.md, and left as it is by `tavolo build`. */
const TOO_NEW = /\bsafe (center|end|flex-end)|light-dark\(|\(from |@scope|@starting-style/;

test('no stylesheet depends on what the oldest browsers lack', () => {
  const sheets = readdirSync('client', { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.css'),
  );
  expect(sheets).not.toEqual([]);
  expect(sheets.filter((path) => TOO_NEW.test(readFileSync(`client/${path}`, 'utf8')))).toEqual([]);
});
