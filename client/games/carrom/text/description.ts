import { describeStroke, type StrokeDescription } from '../../../../games/carrom/shots';
import type { CarromState, LastStroke } from '../../../../games/carrom/state';

/** Describing a stroke plays it again, and the move list asks for every stroke at each change. */
const described = new WeakMap<LastStroke, StrokeDescription>();

/** How a stroke went, if the state that it was played from is known. */
export function descriptionOf(
  last: LastStroke,
  before: CarromState | undefined,
): StrokeDescription | undefined {
  if (before && !described.has(last)) described.set(last, describeStroke(before, last.stroke));
  return described.get(last);
}

/** Whether a piece that the shooter wanted down went over a pocket and came out again. */
export function hasRattledOut({ colour }: LastStroke, description?: StrokeDescription): boolean {
  return description?.rattled.some((kind) => kind === colour || kind === 'queen') ?? false;
}
