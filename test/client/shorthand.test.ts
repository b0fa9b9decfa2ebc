import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromShorthand, toShorthand } from '../../protocol/shorthand';

const UPDATE =
  '{"type":"update","table":{"toMove":{"0":"1"},"clock":{"remainingMs":{"0":9},"running":{"side":1,' +
  '"since":7}}},"state":{"G":{"hand":{"length":0}},"ctx":{"turn":4,"currentPlayer":"1",' +
  '"playOrderPos":1},"_stateID":3},"log":{"0":{"action":{"payload":{"args":{"0":5},"playerID":"0"}},' +
  '"_stateID":2,"turn":3}}}';

test('each phrase keeps the character by which clients know it', () => {
  expect(toShorthand(UPDATE)).toBe(
    '\x0e\x0f"1"},\x10"0":9},\x111\x127}}},\x13"hand":{\x1c0}},\x144\x15"1"\x161},\x173},' +
      '\x18\x19{"0":5},\x1a"0"}},\x172\x1b3}}}',
  );
});

test("any JSON comes back whole, also with phrases and control characters in a player's text", () => {
  const word = fc.constantFrom('args', 'length', '"args":', '\x0e\x1c', '$&', UPDATE);
  const members = fc.dictionary(word, fc.oneof(word, fc.jsonValue()));
  fc.assert(
    fc.property(members, (value) => {
      const json = JSON.stringify(value);
      expect([fromShorthand(toShorthand(json)), fromShorthand(json)]).toEqual([json, json]);
    }),
  );
});
