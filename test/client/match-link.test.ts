import { expect, test } from 'vitest';
import { pastedMatchPath } from '../../client/ui/match-link';

const PATH = '/m/AbCdEfGh12345678';
const SEAT = '#seat=1&key=Key123';

test.each([
  [`https://play.example${PATH}`, PATH],
  [`Play me: (https://Play.Example${PATH}), now!`, PATH],
  [`play.example${PATH}.`, PATH],
  [`“https://play.example${PATH}${SEAT}”.`, PATH + SEAT],
  [`https://play.example${PATH}/?utm_source=chat${SEAT}`, PATH + SEAT],
  [`https://other.example${PATH}${SEAT} or https://play.example${PATH}`, PATH],
  [`https://other.example${PATH}${SEAT}`, undefined],
  [`https://display.example${PATH}${SEAT}`, undefined],
  [`https://play.example${PATH.slice(0, -1)}`, undefined],
  [`play.example${PATH}${SEAT}4567890123456789thanks`, `${PATH}${SEAT}4567890123456789`],
  ['', undefined],
])('in %j the link is %s', (text, path) => {
  expect(pastedMatchPath(text, 'play.example')).toBe(path);
});
