import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { MatchSummary } from '../../protocol/device';
import {
  decide,
  isSilent,
  MAX_REPEATS,
  reminderAt,
  type Told,
} from '../../worker/site/push/notices';
import { allowsEndpoint } from '../../worker/site/push/services';
import { wordsFor } from '../../worker/site/push/text';

const HOUR = 3_600_000;

const summary = (fields: Partial<MatchSummary>): MatchSummary => ({
  matchID: 'm',
  gameName: 'carrom',
  status: 'playing',
  playerID: '0',
  opponents: [{ name: 'Bob' }],
  updatedAt: 0,
  asOf: 0,
  present: false,
  ...fields,
});

/** The notices for a run of summaries, each silent one in brackets. */
function noticesFor(run: Partial<MatchSummary>[]) {
  let told: Told = {};
  return run.map(summary).flatMap((after, index, all) => {
    const decision = decide(all[index - 1], after, told);
    const { notice } = decision;
    told = decision.told;
    if (!notice) return [];
    return isSilent(notice, told) ? `(${notice})` : notice;
  });
}

const waiting = { status: 'waiting' } as const;
const over = { status: 'over' } as const;
const offered = { ...over, rematchOfferedBy: 'them' } as const;

test.for<[string, Partial<MatchSummary>[], string[]]>([
  ['sitting down and the first turn are one', [waiting, { yourTurn: 1 }], ['seated']],
  [
    'each turn is one',
    [{}, { yourTurn: 2 }, { yourTurn: 2 }, {}, { yourTurn: 4 }],
    ['turn', 'turn'],
  ],
  ['a player who looks on is told nothing', [waiting, { yourTurn: 1, present: true }], []],
  [
    'nor on leaving a turn that they came to',
    [{ yourTurn: 1, present: true }, { yourTurn: 1 }],
    [],
  ],
  ['a rematch may begin with a turn', [{ yourTurn: 1 }], ['turn']],
  ['a guest who stands up corrects it', [waiting, {}, waiting], ['seated', '(stoodUp)']],
  ['an ending corrects an unread turn', [{}, { yourTurn: 2 }, over, over], ['turn', '(ended)']],
  [
    'but rings after a read one',
    [{}, { yourTurn: 2 }, { yourTurn: 2, present: true }, over, over],
    ['turn', 'result'],
  ],
  ['or one that was played', [{}, { yourTurn: 2 }, {}, over], ['turn', 'result']],
  ['an ending that was seen is no news', [{}, { ...over, present: true }, over], []],
  [
    'a takeback gives the same turn again',
    [{}, { yourTurn: 2 }, {}, { yourTurn: 2, takenBackAt: 1 }, { yourTurn: 2, takenBackAt: 1 }],
    ['turn', 'takenBack'],
  ],
  [
    'also once the opponent has moved anew',
    [{}, { yourTurn: 2 }, { takenBackAt: 1, present: true }, {}, { yourTurn: 2 }],
    ['turn', 'turn'],
  ],
  [
    'an offer rings, and its end corrects it',
    [{}, { offered: 'draw' }, { offered: 'draw' }, {}, {}],
    ['offer', '(offerGone)'],
  ],
  ['one’s own offer is no news', [over, { ...over, rematchOfferedBy: 'you' }, over], []],
  ['a rematch rings once', [over, offered, over, offered], ['rematch', '(withdrawn)', '(rematch)']],
])('%s', ([, run, notices]) => {
  expect(noticesFor(run)).toEqual(notices);
});

test('whatever an opponent repeats within a turn, the notices are few', () => {
  const step = fc.constantFrom<Partial<MatchSummary>[]>(waiting, { yourTurn: 1 }, over, offered);
  const holds = fc.property(fc.array(step, { minLength: 100, maxLength: 200 }), (run) => {
    // An ending is final.
    const isOver = ({ status }: Partial<MatchSummary>) => Number(status === 'over');
    const notices = noticesFor(run.toSorted((a, b) => isOver(a) - isOver(b)));
    const rings = notices.filter((notice) => !notice.startsWith('('));
    expect(rings.length).toBeLessThanOrEqual(MAX_REPEATS + 3);
    expect(notices.length).toBeLessThanOrEqual(2 * (2 * MAX_REPEATS + 1) + 1);
  });
  fc.assert(holds, { seed: 1 });
});

test.for<[Partial<MatchSummary>, Told, number]>([
  [{ flagAt: 24 * HOUR }, {}, 22 * HOUR],
  [{ flagAt: 4 * HOUR }, {}, 3 * HOUR],
  [{ flagAt: 24 * HOUR }, { remindedTurn: 3 }, Infinity],
  [{ flagAt: 24 * HOUR, present: true }, {}, Infinity],
  [{ flagAt: 24 * HOUR, yourTurn: undefined }, {}, Infinity],
  [{ flagAt: HOUR }, {}, Infinity],
  [{}, {}, Infinity],
])('an hour into a turn with %j and %j, the reminder is at %d', ([fields, told, at]) => {
  expect(reminderAt(summary({ yourTurn: 3, ...fields }), told, HOUR)).toBe(at);
});

test('a name cannot disturb the words around it, and doubles name nobody as the last to sit', () => {
  const opponents = [{ name: '\u202eBob' }, { name: 'Bot · level 2', bot: 2 }];
  expect(wordsFor('seated', summary({ opponents }), 'Carrom', 'en', 0)).toEqual({
    title: 'Carrom with \u2068Bob\u2069 & Bot',
    body: 'Everyone has sat down.',
  });
});

// These only compare text. Nothing here makes a request.
test.for<[string, string | undefined, boolean]>([
  ['https://fcm.googleapis.com/fcm/send/a', undefined, true],
  ['https://updates.push.services.mozilla.com/wpush/v2/a', undefined, true],
  ['https://web.push.apple.com/a', undefined, true],
  ['https://wns2-par02p.notify.windows.com/w/?token=a', '', true],
  ['http://fcm.googleapis.com/a', undefined, false],
  ['http://web.push.apple.com/a', undefined, false],
  ['https://web.push.apple.com:8443/a', undefined, false],
  ['https://notpush.apple.com/a', undefined, false],
  ['https://web.push.apple.com.other.example/a', undefined, false],
  ['https://other.example/.push.apple.com', undefined, false],
  ['https://fcm.googleapis.com@other.example/', undefined, false],
  ['https://user@fcm.googleapis.com/', undefined, false],
  ['https://push.example/a', 'https://Push.example/, https://b.example', true],
  ['https://fcm.googleapis.com/a', 'https://push.example', false],
  ['https://fcm.googleapis.com/a', 'none', false],
])('the endpoint %s with the setting %j is allowed: %s', ([endpoint, setting, allowed]) => {
  expect(allowsEndpoint({ TAVOLO_PUSH_SERVICES: setting }, endpoint)).toBe(allowed);
});
