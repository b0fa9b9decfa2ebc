/** For an object with the field on the left, the fields that say something by being absent. */
const OPTIONAL_FIELDS = {
  offeredLately: ['clock', 'offer', 'gameover', 'rematch'],
  control: ['running'],
  connected: ['name', 'bot'],
  currentPlayer: ['gameover'],
};

const isObject = (value) => typeof value === 'object' && value !== null;

/**
 * What a program written against a release reads of `present`: the fields that `released` has.
 * Compare the result with `released`. Objects may so gain fields, and `botLevels` levels. Any
 * other list keeps its length, and an offer or a result that was absent must still be.
 */
export function withoutAdditions(present, released) {
  if (!isObject(present) || !isObject(released)) return present;
  if (Array.isArray(present)) {
    return present.map((item, index) => withoutAdditions(item, released[index]));
  }
  const known = Object.keys(released).flatMap((key) => [key, ...(OPTIONAL_FIELDS[key] ?? [])]);
  const fields = Object.entries(present)
    .filter(([key]) => known.includes(key))
    .map(([key, value]) => [
      key,
      key === 'botLevels'
        ? value.filter((level) => released.botLevels.includes(level))
        : withoutAdditions(value, released[key]),
    ]);
  return Object.fromEntries(fields);
}
