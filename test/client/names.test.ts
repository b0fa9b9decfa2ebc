import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanName, isolatedName, shownName, storedName } from '../../protocol/names';

test.each([
  'Botticelli',
  'Bottas 77',
  'Abbot',
  'Tú',
  'Young',
  'Player 1',
  'D’Angelo-O\'Neil "Jr."',
  'Nguyễn Thị Ánh'.normalize('NFD'),
  'Владимир3',
  '山田\u3000太郎',
  '葛\u{e0100}城',
  '김민준',
  'علی\u200cرضا',
  'שִׁ֣מְעוֹן',
  'ശ്രീജന്\u200d',
  'ශ්\u200dරී',
  'လျှို့ကျော်',
  'བསྒྲུབས',
  'น้ำผึ้ง',
  'ᠨᠠᠷ\u180eᠠ',
  '👩🏽\u200d❤\ufe0f\u200d👨🏻',
  '1\ufe0f\u20e3',
  '🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}',
])('%s is stored and shown unchanged', (name) => {
  expect([storedName(name), shownName(name)]).toEqual([name, name]);
});

test.each([
  '\u200b',
  '\u200d\u200c',
  '\u2060\ufeff\u00ad',
  '\u3164',
  '\u115f\u1160\uffa0',
  '\u2800 \u2800',
  '\u202e',
  '\ufe0f',
  '\u0301\u034f',
  '\u{e0041}',
  '\u{1d159}',
  '\0\n\u0085',
  '\ud800',
])('nothing of %j is stored, and it shows as a question mark', (name) => {
  expect([storedName(name), shownName(name)]).toEqual(['', '?']);
});

test.each([
  ['\u202eAda', 'Ada'],
  ['\u2069\u2067Ada\u200f', 'Ada'],
  ['Ada\r\nwins\u2028now', 'Ada wins now'],
  [`Ada${'\u00a0'.repeat(20)}B`, 'Ada\u00a0B'],
  ['\u0336Ada', 'Ada'],
  [`Z${'\u0301'.repeat(30)}`, `Z${'\u0301'.repeat(4)}`],
  [`Z${'\u0301\u200d'.repeat(15)}`, `Z${'\u0301\u200d'.repeat(2)}`],
])('%j becomes %j', (name, clean) => {
  expect([storedName(name), shownName(name)]).toEqual([clean, clean]);
});

test.each([
  'Bot · level 3',
  'Bot (level 3)',
  'Bot · livello 3',
  'B0T - LeveI 5',
  'Воt • lеvеl 3',
  'Ｂｏｔ level ３',
  '𝐁𝐨𝐭 level 3',
  'ʙᴏᴛ ʟᴇᴠᴇʟ 3',
  'Bo\u200dt · level 3',
  'Botㆍlevel 3',
  'Bot ǀ level 3',
])('%s is stored in quotes, and shown in the same ones', (name) => {
  expect([storedName(name), shownName(storedName(name))]).toEqual([`“${name}”`, `“${name}”`]);
});

test.each([
  'Bot',
  'bot-1',
  'The bot',
  'Bot · step 9',
  'Bot compagno · gradino 12',
  'Bot 12 · level 3',
  'Partner bot · level 3',
  '🤖 Max',
  'You',
  'Yоu',
  'Tu',
  'Free seat',
  'Posto libero',
])('%s is stored as it is, and shown in quotes', (name) => {
  expect([storedName(name), shownName(name)]).toEqual([name, `“${name}”`]);
});

test('any name stays inside its isolates, and cleaning it again changes nothing', () => {
  const awkward = fc.constantFrom(
    ...Array.from('a \n\u0301\u200b\u200d\u202e\u2066\u2069\u2800\ufe0f🏴'),
  );
  const names = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 1 })) });
  const holds = fc.property(names, (name) => {
    expect(isolatedName(name)).toMatch(/^\u2068[^\p{Bidi_C}\p{Cc}\p{Zl}\p{Zp}]+\u2069$/u);
    expect(cleanName(cleanName(name))).toBe(cleanName(name));
  });
  fc.assert(holds, { seed: 1, numRuns: 2000 });
});
