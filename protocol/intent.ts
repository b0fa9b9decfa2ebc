/**
 * A move in the making, such as a striker's place and aim, as a few numbers that only the game's
 * board can read. The host passes it on to the others and never stores it.
 */
export interface IntentFrame {
  type: 'intent';
  /** The id of the state that the move is for. */
  stateID: number;
  values: readonly number[];
}

export const MAX_INTENT_VALUES = 8;

/** Withdraws the intent before it: the others are to show none. */
export const NO_INTENT: readonly number[] = [];

/** The most that the site sends for one move. With more, they would cost more than the move's row. */
export const INTENTS_PER_MOVE = 16;

export function isIntent(values: unknown): values is number[] {
  return (
    Array.isArray(values) && values.length <= MAX_INTENT_VALUES && values.every(Number.isFinite)
  );
}
