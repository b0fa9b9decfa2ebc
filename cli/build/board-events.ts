// Finds the events that an author's board calls, so that a site opens those and no others.

import { resolve } from 'node:path';
import type { Metafile } from 'esbuild';
import { PASSING_EVENTS } from '../../games/events';
import { isAuthors } from '../author/bundle';

export type PassingEvent = (typeof PASSING_EVENTS)[number];

/** A call that makes an element, as JSX is compiled: `jsx("td", {` or `h(Card, null`. */
const ELEMENT = /\w\(("[a-z][a-z\d]*"|[A-Z][\w.]*), (\{|null)/;

/** The paths in `inputs` of a file and of all that it imports. */
function importedBy(file: string, { inputs }: Metafile): Set<string> {
  const found = new Set(Object.keys(inputs).filter((path) => resolve(path) === file));
  // A set's loop also visits what is added during it.
  for (const path of found) for (const each of inputs[path]?.imports ?? []) found.add(each.path);
  return found;
}

/** As in `events.endTurn`, `events['endTurn']`, `{ endTurn } = props.events` or `events: { endTurn }`. */
function uses(code: string, event: string): boolean {
  const member = String.raw`events\d*(\??\.|(\?\.)?\[")${event}\b`;
  const list = String.raw`\{[^{}]*\b${event}\b[^{}]*\}`;
  return new RegExp(
    String.raw`\b${member}|${list} = [\w.?]*\bevents\d*\b|\bevents: ${list} ?[,}]`,
  ).test(code);
}

/**
 * `script` is the board's bundle, in which esbuild heads each file's code with its path. The rules
 * call events too, so of the files that the game imports only the components count.
 */
export function eventsCalledBy(
  script: string,
  metafile: Metafile,
  gameFile: string,
): PassingEvent[] {
  const rules = importedBy(gameFile, metafile);
  const parts = script.split(/^\/\/ (.+)$/m);
  const code = parts.flatMap((path, index) => {
    if (index % 2 === 0 || !isAuthors(resolve(path))) return [];
    const declarations = parts[index + 1].split(/^(?=[a-z])/m);
    return rules.has(path) ? declarations.filter((text) => ELEMENT.test(text)) : declarations;
  });
  return PASSING_EVENTS.filter((event) => code.some((text) => uses(text, event)));
}
