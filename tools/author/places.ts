// Turns a stack from a bundle into places in the author's source.

import { SourceMap, type SourceMapPayload } from 'node:module';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { ROOT } from './bundle';

export interface Place {
  /** From the working directory. */
  file: string;
  /** Counted from 1, as is `column`. */
  line: number;
  column: number;
  /** The source's text on that line, trimmed. */
  code: string;
}

const NOT_THE_AUTHORS = ['client', 'dist', 'protocol', 'tools', 'worker'].map((folder) =>
  join(ROOT, folder, sep),
);

function isAuthors(path: string): boolean {
  const isLibrary = path.split(sep).includes('node_modules') || path.endsWith('<stdin>');
  return !isLibrary && !NOT_THE_AUTHORS.some((folder) => path.startsWith(folder));
}

/**
 * Makes a function from a stack to its frames in the author's source, innermost first. `outfile` is
 * the bundle's path as esbuild was given it, and a frame is the bundle's if it has that base name.
 */
export function placeFinder(outfile: string, mapText: string): (stack: string) => Place[] {
  const payload = JSON.parse(mapText) as SourceMapPayload;
  const map = new SourceMap(payload);

  function placeOf(frame: string): Place[] {
    const [, script = '', line, column] = /^\s+at (.*):(\d+):(\d+)\)?$/.exec(frame) ?? [];
    if (!script.replace(/\?\w*$/, '').endsWith(basename(outfile))) return [];
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry)) return [];
    const { originalSource, originalLine, originalColumn } = entry;
    const path = resolve(
      dirname(outfile),
      decodeURIComponent(originalSource.replace(/\?\d+$/, '')),
    );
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
