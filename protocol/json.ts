/** A deep copy that holds exactly what storage and the wire would keep of a value. */
export function asJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

/** A deep copy of what is JSON already. For a small value it is quicker than `asJson`. */
export function copyJson<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyJson) as Value;
  const copy = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyJson(copy[key]);
  return copy;
}

/** Whether a value's arrays and objects nest at most this many levels deep. */
export function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((member) => nestsWithin(member, levels - 1));
}

/** The length of a text in UTF-8. Most JSON is ASCII, which needs no encoding to be counted. */
export function byteLength(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}
