// Whatever the manual points to exists, and so does each page that the source points to.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { sourcesIn } from './import-graph';

const SOURCE_FOLDERS = ['cli', 'client', 'games', 'lab', 'protocol', 'worker'];
const REPO_PATH = new RegExp(`\`((?:${SOURCE_FOLDERS.join('|')}|docs|test)/[\\w./-]*)\``, 'g');

const MANUAL = readdirSync('docs', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name.replaceAll('\\', '/')}`)
  .concat('README.md', 'CONTRIBUTING.md');

const found = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, part]) => part);

/** A page without its code blocks. */
const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page: string) =>
  found(proseOf(page), /^#+ (.+)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function brokenLinks(page: string, text: string) {
  return found(text, /\]\((?!\w+:)([^)\s]+)\)/g).filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? posix.join(posix.dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
}

const missingPaths = (text: string) => found(text, REPO_PATH).filter((path) => !existsSync(path));

test.for([...MANUAL, 'CHANGELOG.md'])('the links in %s resolve', (page) => {
  expect(brokenLinks(page, proseOf(page))).toEqual([]);
});

test.for(MANUAL)('the paths in %s exist', (page) => {
  expect(missingPaths(proseOf(page))).toEqual([]);
});

test('the pages that the source names exist', () => {
  const missing = SOURCE_FOLDERS.flatMap((folder) => Object.entries(sourcesIn(folder))).flatMap(
    ([file, source]) =>
      found(source, /\b(docs\/[\w/-]+\.md)/g)
        .filter((page) => !existsSync(page))
        .map((page) => `${file}: ${page}`),
  );
  expect(missing).toEqual([]);
});

test('the checks notice a missing page, anchor and path', () => {
  const links =
    '[a](gone.md) [b](../README.md#gone) [c](../README.md#limits) [d](https://a.example)';
  expect(brokenLinks('docs/page.md', links)).toEqual(['gone.md', '../README.md#gone']);
  expect(missingPaths('`games/gone.ts`, `games/`, `tavolo/host`')).toEqual(['games/gone.ts']);
});
