/** The parameters of a `/play/:game` link, without what a sentence or a chat app stuck to them. */
import type { GameOption, GameView } from '../../games/contract';

const TRACKING = /^utm_|clid$/;

/**
 * Where a value may have ended: before closing punctuation, or before a space or a character
 * outside ASCII that leads on to words. Digits there are more likely a mistake in the value.
 */
const VALUE_END = /(?<=[a-z\d])(?=[^a-z\d]{0,200}$|[^a-z\d]{0,20}[^!-~]\D{0,200}$)/gi;

/** What the sender may have written, shortest first. */
function readingsOf(value: string): string[] {
  return Array.from(value.matchAll(VALUE_END), ({ index }) => value.slice(0, index));
}

/** A position may itself hold spaces and dots, so its longest reading that the game accepts wins. */
function cleanPosition(view: GameView, value: string): string {
  return (
    readingsOf(value).findLast((text) => 'value' in (view.readPosition?.(text) ?? {})) ?? value
  );
}

export function cleanQuery(
  view: GameView,
  query: Record<string, string>,
  options: GameOption[] = [],
): Record<string, string> {
  // A game's own options and choices may have any punctuation in them.
  function clean(field: string, value: string): [string, string] {
    const option = options.find((candidate) => candidate.field === field);
    const name = option ? field : (readingsOf(field)[0] ?? field);
    if (field === 'position') return [name, cleanPosition(view, value)];
    const readings = readingsOf(value);
    const isChoice = (text: string): boolean =>
      option?.choices.some((choice) => String(choice.value) === text) ?? false;
    return [name, [...readings, value].findLast(isChoice) ?? readings[0] ?? value];
  }
  return Object.fromEntries(
    Object.entries(query)
      .filter(([field]) => !TRACKING.test(field))
      .map(([field, value]) => clean(field, value)),
  );
}
