// Tells the author's files from Tavolo's, and finds the places of a bundle in them.

import { existsSync, readFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { SourcePlace } from '../../protocol/match-file';
import { ROOT } from '../dist';

const NOT_THE_AUTHORS = ['cli', 'client', 'dist', 'protocol', 'worker'].map((folder) =>
  join(ROOT, folder, sep),
);

export function isAuthors(id: string): boolean {
  const path = resolve(id);
  const isLibrary = path.split(sep).includes('node_modules');
  return isAbsolute(id) && !isLibrary && !NOT_THE_AUTHORS.some((folder) => path.startsWith(folder));
}

export const isAuthorsScript = (id: string): boolean => isAuthors(id) && /\.[cm]?[jt]sx?$/.test(id);

/**
 * A frame's script, line and column. The stack may be plain text, or a string in a line of JSON. It
 * is tried only at the start of a word, or a long word would take quadratic time.
 */
const FRAME = /(?<![^\s("])([^\s("]+\.m?js)(?:\?\w*)?:(\d+):(\d+)/g;

/** What the `.map` file beside a bundle says, if there is one. A frame is the bundle's if it has its base name. */
export class Sources {
  readonly #script: string;
  readonly #payload?: SourceMapPayload;
  /** Made at the first need, since that takes a while and most runs have no fault to place. */
  #map?: SourceMap;

  constructor(script = '') {
    this.#script = script;
    if (script && existsSync(`${script}.map`))
      this.#payload = JSON.parse(readFileSync(`${script}.map`, 'utf8'));
  }

  /** The frames of a stack that are in the author's source, innermost first. */
  readonly findPlaces = (stack = ''): SourcePlace[] =>
    [...stack.matchAll(FRAME)]
      .flatMap(([, script, line, column]) => this.#placeOf(script, line, column) ?? [])
      .filter(({ file }) => isAuthors(resolve(file)));

  /** Gives a line of a log the source's places, as Cloudflare does. A backslash would break its JSON. */
  rewrite(text: string): string {
    return text.replace(FRAME, (frame, script: string, line: string, column: string) => {
      const place = this.#placeOf(script, line, column);
      return place ? `${place.file.replaceAll('\\', '/')}:${place.line}:${place.column}` : frame;
    });
  }

  /** The text of the author's files. */
  authorsText(): string {
    const { sources, sourcesContent } = this.#payload!;
    const isOwn = (at: number) => isAuthors(resolve(dirname(this.#script), sources[at]));
    return sourcesContent.filter((_, at) => isOwn(at)).join('\n');
  }

  #placeOf(script: string, line: string, column: string): SourcePlace | undefined {
    const payload = this.#payload;
    if (!payload || basename(script) !== basename(this.#script)) return undefined;
    this.#map ??= new SourceMap(payload);
    const entry = this.#map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry)) return undefined;
    const { originalSource, originalLine, originalColumn } = entry;
    const text = payload.sourcesContent?.[payload.sources.indexOf(originalSource)] ?? '';
    return {
      file: relative('.', resolve(dirname(this.#script), originalSource)),
      line: originalLine + 1,
      column: originalColumn + 1,
      code: text.split(/\r?\n/)[originalLine]?.trim() ?? '',
    };
  }
}

/** A line to go under a message. */
export function describePlace({ file, line, column, code }: SourcePlace): string {
  return `  at ${file}:${line}:${column}: ${code.slice(0, 120)}`;
}
