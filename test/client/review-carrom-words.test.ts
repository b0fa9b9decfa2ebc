import { expect, test } from 'vitest';
import { explain } from '../../client/games/carrom/review/words';

const miss = (comment: object) =>
  explain({ comment: { kind: 'miss', ...comment }, before: { potRate: 0.88 } } as never);

test('a miss is put down to the hand or to the choice, on the side that it went', () => {
  expect(miss({ fault: 'hand', correction: { degrees: -0.7 } })).toBe(
    'A sound shot, but played 0.7° too far left.',
  );
  expect(miss({ fault: 'hand', correction: { degrees: 0, power: 'soft' } })).toBe(
    'A sound shot, but played too soft.',
  );
  expect(miss({ fault: 'choice', potRate: 0.2, correction: { degrees: 2, power: 'hard' } })).toBe(
    'A hard choice: it pots 2 in 10, the best shot 9. Played 2° too far right and too hard.',
  );
  expect(miss({ fault: 'choice' })).toContain('The best shot pots 9 times in 10.');
});
