// workerd prints a stack with places in the Worker's bundle. Cloudflare maps them to the source, and
// this does the same for a local run.
import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { basename, dirname, relative, resolve } from 'node:path';

/**
 * A frame's script, line and column. The stack may be plain text, or a string in a line of JSON. It
 * is tried only at the start of a word, or a long word would take quadratic time.
 */
const PLACE = /(?<![^\s("])([^\s("]+\.js):(\d+):(\d+)/g;

/** Makes a function that rewrites a line's places in `script`, if there is a `.map` file beside it. */
export function sourcePlaces(script: string | undefined): (line: string) => string {
  if (script === undefined || !existsSync(`${script}.map`)) return (line) => line;
  let map: SourceMap | undefined;

  return (line) =>
    line.replace(PLACE, (place, file: string, row: string, column: string) => {
      if (basename(file) !== basename(script)) return place;
      map ??= new SourceMap(JSON.parse(readFileSync(`${script}.map`, 'utf8')));
      const entry = map.findEntry(Number(row) - 1, Number(column) - 1);
      if (!('originalSource' in entry)) return place;
      const source = relative('.', resolve(dirname(script), entry.originalSource));
      // A backslash would break a line of JSON.
      return `${source.replaceAll('\\', '/')}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
    });
}
