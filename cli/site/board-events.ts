// Finds the events that an author's board calls, so that a site opens those and no others.

import type { Rolldown } from 'vite';
import { PASSING_EVENTS } from '../../games/events';
import { isAuthors } from '../author/places';

export type PassingEvent = (typeof PASSING_EVENTS)[number];

/** A call that makes an element, as JSX is compiled: `jsx("td", {` or `h(Card, null`. */
const ELEMENT = /\w\(("[a-z][a-z\d]*"|[A-Z][\w.]*), (\{|null)/;

/** As in `events.endTurn`, `events['endTurn']`, `{ endTurn } = props.events` or `events: { endTurn }`. */
function uses(code: string, event: string): boolean {
  const member = String.raw`events[$\d]*(\??\.|(\?\.)?\[")${event}\b`;
  const list = String.raw`\{[^{}]*\b${event}\b[^{}]*\}`;
  return new RegExp(
    String.raw`\b${member}|${list} = [\w.?]*\bevents[$\d]*\b|\bevents: ${list} ?[,}]`,
  ).test(code);
}

/**
 * `modules` are those of the board's bundle. The rules call events too, so of the files that are
 * among the `rules` only the components count.
 */
export function eventsCalledBy(
  modules: Rolldown.OutputChunk['modules'],
  rules: Set<string>,
): PassingEvent[] {
  const code = Object.entries(modules).flatMap(([id, module]) => {
    if (!isAuthors(id)) return [];
    const declarations = module.code?.split(/^(?=[a-z])/m) ?? [];
    return rules.has(id) ? declarations.filter((text) => ELEMENT.test(text)) : declarations;
  });
  return PASSING_EVENTS.filter((event) => code.some((text) => uses(text, event)));
}
