// Turns a stack from a bundle into places in the author's source.

import { SourceMap, type SourceMapPayload } from 'node:module';
import { basename, dirname, relative, resolve } from 'node:path';
import { isAuthors } from './bundle';

export interface Place {
  /** From the working directory. */
  file: string;
  /** Counted from 1, as is `column`. */
  line: number;
  column: number;
  /** The source's text on that line, trimmed. */
  code: string;
}

/**
 * Makes a function from a stack to its frames in the author's source, innermost first. `outfile` is
 * the bundle's path as the bundler was given it, and a frame is the bundle's if it has that base name.
 */
export function placeFinder(outfile: string, mapText: string): (stack: string) => Place[] {
  // Read at the first need, since that takes a while and most runs have no fault to place.
  let payload: SourceMapPayload | undefined;
  let map: SourceMap | undefined;

  function placeOf(frame: string): Place[] {
    const [, script = '', line, column] = /^\s+at (.*):(\d+):(\d+)\)?$/.exec(frame) ?? [];
    if (!script.replace(/\?\w*$/, '').endsWith(basename(outfile))) return [];
    payload ??= JSON.parse(mapText) as SourceMapPayload;
    map ??= new SourceMap(payload);
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry)) return [];
    const { originalSource, originalLine, originalColumn } = entry;
    const path = resolve(dirname(outfile), originalSource);
    if (!isAuthors(path)) return [];
    const text = payload.sourcesContent?.[payload.sources.indexOf(originalSource)] ?? '';
    const code = text.split(/\r?\n/)[originalLine]?.trim() ?? '';
    return [
      { file: relative('.', path), line: originalLine + 1, column: originalColumn + 1, code },
    ];
  }
  return (stack) => stack.split('\n').flatMap(placeOf);
}

export function describePlace({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`;
}
