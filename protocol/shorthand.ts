// Shorthand for the host's frames. More than half of an update is the same few names, whatever the
// game, so each phrase below is sent as one control character. JSON escapes those, so no frame has
// any of its own, and plain JSON reads the same as shorthand.
//
// It keeps no state, so it outlasts hibernation, and a frame is shortened once for all its readers.

/** In the order of their characters. Clients have this list, so it never changes. */
const PHRASES = [
  '{"type":"update",',
  '"table":{"toMove":{"0":',
  '"clock":{"remainingMs":{',
  '"running":{"side":',
  ',"since":',
  '"state":{"G":{',
  '"ctx":{"turn":',
  ',"currentPlayer":',
  ',"playOrderPos":',
  '"_stateID":',
  '"log":{"0":{"action":{"payload":{',
  '"args":',
  '"playerID":',
  ',"turn":',
  '"length":',
];

/** The first after the tab and the line breaks. */
const FIRST_CODE = 0x0e;

const characters = new Map(
  PHRASES.map((phrase, index) => [phrase, String.fromCharCode(FIRST_CODE + index)]),
);
const ANY_PHRASE = new RegExp(PHRASES.join('|').replaceAll('{', '\\{'), 'g');
const ANY_CHARACTER = new RegExp(`[${[...characters.values()].join('')}]`, 'g');

export function toShorthand(json: string): string {
  return json.replace(ANY_PHRASE, (phrase) => characters.get(phrase)!);
}

export function fromShorthand(text: string): string {
  return text.replace(ANY_CHARACTER, (character) => PHRASES[character.charCodeAt(0) - FIRST_CODE]);
}
