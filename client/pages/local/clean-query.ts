/** The parameters of a `/play/:game` link, without what a sentence or a chat app stuck to them. */
import type { GameView } from '../../games/contract';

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
  return readingsOf(value).findLast((text) => 'value' in view.readPosition(text)) ?? value;
}

export function cleanQuery(view: GameView, query: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(query)
      .filter(([field]) => !TRACKING.test(field))
      .map(([field, value]) => [
        readingsOf(field)[0] ?? field,
        field === 'position' ? cleanPosition(view, value) : (readingsOf(value)[0] ?? value),
      ]),
  );
}
