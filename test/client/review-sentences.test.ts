// All that a review says of weak bots' games of Ringo is true, under every set of rules.
import type { VNode } from 'preact';
import { expect, test } from 'vitest';
import { chanceAhead } from '../../client/games/review';
import { describe, explain, reviewView } from '../../client/games/ringo/review';
import { ReasonMarks, sayWhy } from '../../client/games/ringo/review/ideas';
import { faultOf } from '../../games/grades';
import { seededRandom } from '../../games/random';
import { Reviewer } from '../../games/reviewer';
import { ringoAnalyst } from '../../games/ringo/analysis';
import { evaluateWithin } from '../../games/ringo/analysis/evaluate';
import { IDEAS, tacticOf } from '../../games/ringo/analysis/ideas';
import { ringoStrategy } from '../../games/ringo/bot/strategy';
import { findMove, outcomeOf, play } from '../../games/ringo/match';
import { makeMove } from '../../games/ringo/notation';
import { PUZZLES } from '../../games/ringo/puzzles/list';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import { boardsOf, readMove } from '../../games/ringo/puzzles/puzzle';
import { applyMove, legalMoves } from '../../games/ringo/rules';
import { start } from '../rules/ringo/helpers';
import { checkSentences } from './ringo-sentences';

const SETUPS = [7, 6, 5, 4].flatMap((attackers) => [
  { attackers },
  { attackers, legs: 2 },
  { attackers, rings: 6, neutralLimit: attackers < 6 },
  { attackers, neutralLimit: true, neutralLeap: attackers < 6 },
  { attackers, neutralLeap: true, rings: attackers < 6 ? 6 : 5 },
]);

// A shallow search errs often, which must not make a sentence false.
const reviewer = new Reviewer({
  ...ringoAnalyst,
  evaluate: (G) => evaluateWithin(G, 400),
  lineLength: 1,
});

function* reviewedMoves(setup: object, level: number) {
  const random = seededRandom(JSON.stringify(setup));
  const ctx = { numPlayers: 2 } as never;
  for (let G = start(setup); !outcomeOf(G);) {
    const move = ringoStrategy({ G } as never, { level, random });
    const played = findMove(G, move.args[0], move.args[1]) as never;
    const next = play(G, played);
    const isDraw = next.finishedLegs[G.leg - 1]?.winner === null;
    const review = reviewer.judge({ G, ctx }, { G: next, ctx, move });
    yield { G, review, facts: { ...G, played, isDraw } };
    G = next;
  }
}

/** The places that are ringed, and the move of the arrow. */
function drawn(props: Parameters<typeof ReasonMarks>[0]): string[] {
  const parts = [ReasonMarks(props)?.props.children].flat(2) as VNode<{ move?: never }>[];
  return parts.filter(Boolean).map(({ key, props: { move } }) => (move ? makeMove(move) : key));
}

test('every sentence is true, what it names is drawn, and a grade is the fall of the graph', () => {
  const forms = new Set<string>();
  const ideas = new Set<string>();
  let faults = 0;
  for (const [index, setup] of SETUPS.entries()) {
    for (const { G, review, facts } of reviewedMoves(setup, 1 + (index % 3) / 2)) {
      const { before, practical, loss, comment, idea } = review;
      const fall = Math.max(0, before.practical - practical);
      expect(loss ?? fall).toBeCloseTo(fall, 9);
      if (before.proof) checkSentences(describe(before, G), facts);
      if (faultOf(loss)) faults++;
      if (idea) ideas.add(idea);
      if (!comment) continue;

      // Any reply will do for the words on a tactic, and this way the rare ones come up too.
      const after = applyMove(G.board, facts.played);
      for (const reply of legalMoves(after, G.options)) {
        const tactic = tacticOf(after, G.options, [reply]);
        const words = tactic ? sayWhy({ ...tactic, fault: 'allows' }, true) : '';
        for (const form of checkSentences(words, facts)) forms.add(form);
      }

      for (const better of [before.best, undefined]) {
        const words = explain(review, G, { better })!;
        for (const form of checkSentences(words, facts)) forms.add(form);
        const { reason } = comment;
        const marks = reason ? drawn({ reason, rings: 5, showsAnswer: Boolean(better) }) : [];
        const [, lead, move, clause = ''] = /(allows|was) (\S+), which ([^.]+)/.exec(words) ?? [];
        const named = clause.match(/(?<= )[a-h]\d\b(?!-)/g) ?? [];
        if (lead === 'allows') named.push(move as never);
        expect(marks, words).toEqual(expect.arrayContaining(named));
        expect(lead !== 'was' || move === makeMove(comment.better), words).toBe(true);
        expect(!better && /Better|wins/.test(words), words).toBe(false);
      }
    }
  }
  expect(faults).toBeGreaterThan(150);
  expect(IDEAS.filter((idea) => idea !== 'zugzwang' && !ideas.has(idea))).toEqual([]);
  expect(forms.size).toBeGreaterThanOrEqual(20);
});

test('so is what is said of having to move, which is too rare in those games', () => {
  const puzzles = PUZZLES.filter(({ themes }) => themes?.includes('zugzwang'));
  const forms = puzzles.flatMap((puzzle) =>
    boardsOf(puzzle)
      .slice(0, -1)
      .flatMap((board, ply) => {
        const tactic = tacticOf(board, STANDARD, [readMove(board, puzzle.line[ply])]);
        const played = legalMoves(board, STANDARD).find(
          (move) => makeMove(move) !== puzzle.line[ply],
        );
        if (tactic?.idea !== 'zugzwang' || !played) return [];
        const words = sayWhy({ ...tactic, fault: 'misses' }, true);
        return checkSentences(words, { board, options: STANDARD, played });
      }),
  );
  expect(forms).toContain('leaves only replies that give away a piece or the castle');
});

test('each idea has a name and its links, and an id of another release has none', () => {
  expect(reviewView.idea!('fork')).toEqual({
    name: 'A fork or a trap',
    lesson: '/learn/ringo/strategy#fork',
    practice: '/learn/ringo/puzzle?theme=fork',
  });
  expect(reviewView.idea!('toString')).toBeUndefined();
});

test.for([
  [0.89, 0, '89% → 1%'],
  [0.3, 0.1, '70% → 90%'],
  [0.6, 0.7, '60%'],
  [0.001, 0, '99%'],
  [0.2, undefined, '80%'],
] as const)('a mover’s chance of %d, and then %s, reads %s', ([chance, after, words]) => {
  expect(chanceAhead(chance, after)).toBe(words);
});
