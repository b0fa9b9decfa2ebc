import { afterEach, expect, test } from 'vitest';
import { isCelebrated, resultHeadline, tableReason } from '../../client/match-view/result';
import type { Session } from '../../client/session/session';
import { language } from '../../client/ui/language';
import { Carrom, Ringo } from '../../games';
import { sidesOf } from '../../games/traits';

const [ada, ben, cy, di] = ['Ada', 'Ben', 'Cy', 'Di'].map((name) => ({ name }));
const MATCHES = {
  singles: { game: Ringo, players: [ada, ben] },
  vacated: { game: Ringo, players: [ada, { free: true }] },
  takenLater: { game: Ringo, players: [ada, { ...ben, left: true }] },
  resigned: { game: Carrom, players: [{ ...ada, out: 'resignation', bot: 2 }, ben, cy, di] },
  doubles: { game: Carrom, players: [ada, ben, cy, di] },
  withBot: { game: Carrom, players: [ada, ben, cy, { bot: 2 }] },
  imported: { game: Ringo, players: [{ name: '\u202eBot · level 3' }, { name: '\u200b' }] },
  twoBots: { game: {}, players: [ada, { bot: 2 }, { bot: 2 }] },
  threeSides: { game: {}, players: [ada, ben, cy] },
};

function sessionOf(match: string, mySeats: string): Session {
  const { game, players } = MATCHES[match];
  const sides = sidesOf(game, { G: undefined, ctx: { numPlayers: players.length } });
  return { game, players, sides, mySeats: mySeats.split('') } as Session;
}

function resultOf(match: string, reason: string, winners: string, mySeats: string, by?: string) {
  const session = sessionOf(match, mySeats);
  const outcome = {
    ...(winners ? { winner: winners[0] } : { draw: true }),
    winners: winners.split(''),
    reason,
    by,
  };
  const line = `${resultHeadline(session, outcome)}: ${tableReason(session, outcome)}`;
  return line.replace(/[\u2068\u2069]/g, '');
}

afterEach(() => void (language.value = 'en'));

test.each([
  ['singles', 'abandonment', '0', '0', 'You win: Ben left the match.'],
  ['singles', 'abandonment', '0', '1', 'Ada wins: You left the match.'],
  ['singles', 'abandonment', '0', '', 'Ada wins: Ben left the match.'],
  ['singles', 'resignation', '1', '0', 'Ben wins: You resigned.'],
  ['singles', 'resignation', '1', '01', 'Ben wins: Ada resigned.'],
  ['singles', 'time', '0', '1', 'Ada wins: You ran out of time.'],
  ['vacated', 'time', '0', '0', 'You win: The losing side ran out of time.'],
  ['takenLater', 'time', '0', '1', 'Ada wins: Ben ran out of time.'],
  ['takenLater', 'resignation', '1', '1', 'Ben wins: Ada resigned.'],
  ['singles', 'aborted', '', '0', 'No result: The match was aborted.'],
  ['imported', 'resignation', '0', '', '“Bot · level 3” wins: Player 2 resigned.'],
  ['doubles', 'resignation', '02', '2', 'You win: The losing side resigned.'],
  ['doubles', 'resignation', '02', '3', 'Ada and Cy win: Your side resigned.'],
  ['doubles', 'abandonment', '02', '1', 'Ada and Cy win: A player on your side left the match.'],
  ['doubles', 'resignation', '02', '02', 'You win: The losing side resigned.'],
  ['doubles', 'resignation', '02', '012', 'Ada and Cy win: The losing side resigned.'],
  ['withBot', 'resignation', '02', '1', 'Ada and Cy win: You resigned.'],
  ['twoBots', 'time', '2', '0', 'Bot 3 · level 2 wins: On time.'],
  ['threeSides', 'time', '02', '0', 'You win: Ben ran out of time.'],
  ['threeSides', 'abandonment', '0', '1', 'Ada wins: A player left the match.'],
])('%s ended by %s for seats %s, read from "%s"', (match, reason, winners, mySeats, line) => {
  expect(resultOf(match, reason, winners, mySeats)).toBe(line);
});

test.each([
  ['resignation', '02', '1', 'Ada and Cy win: Di resigned.'],
  ['resignation', '02', '3', 'Ada and Cy win: You resigned.'],
  ['aborted', '', '0', 'No result: Di aborted the match.'],
  ['aborted', '', '3', 'No result: You aborted the match.'],
])(
  'doubles name the seat behind a %s, for seats %s, read from "%s"',
  (reason, winners, mySeats, line) => {
    expect(resultOf('doubles', reason, winners, mySeats, '3')).toBe(line);
  },
);

test.each([
  ['singles', '0', '0', true],
  ['singles', '0', '1', false],
  ['singles', '0', '', true],
  ['singles', '0', '01', true],
  ['singles', '', '', false],
  ['doubles', '02', '2', true],
  ['doubles', '02', '13', false],
  ['takenLater', '1', '1', false],
  ['resigned', '02', '0', false],
])('%s won by "%s" is celebrated before seats "%s": %s', (match, winners, mySeats, expected) => {
  const session = sessionOf(match, mySeats);
  const result = winners ? { winner: winners[0] } : { draw: true as const };
  expect(isCelebrated(session, { ...result, winners: winners.split(''), reason: '' })).toBe(
    expected,
  );
});

test.each([
  ['twoBots', '0', '0', 'You lose'],
  ['twoBots', '0', '', 'No winner'],
  ['threeSides', '0', '1', 'No winner'],
  ['doubles', '01', '01', 'Ada and Ben lose'],
])('%s, resigned by "%s" with several left, is read from "%s"', (match, losers, mySeats, line) => {
  const outcome = { draw: true as const, losers: losers.split(''), reason: 'resignation' };
  const headline = resultHeadline(sessionOf(match, mySeats), outcome);
  expect(headline.replace(/[\u2068\u2069]/g, '')).toBe(line);
});

test('in Italian too, the leaver reads that they left', () => {
  language.value = 'it';
  expect(resultOf('doubles', 'time', '02', '02')).toMatch(/^Avete vinto/);
  expect(resultOf('singles', 'abandonment', '0', '1')).toBe('Vince Ada: Hai lasciato la partita.');
  expect(resultOf('singles', 'abandonment', '0', '0')).toBe(
    'Hai vinto: Ben ha lasciato la partita.',
  );
});
